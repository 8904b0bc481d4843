// `npm start` shows the demo, and `npm start -- ARGS` runs `forge ARGS`.
import { buildCommands, install, manifest, root, run } from './workspace.mjs'

install()
buildCommands()
const args = process.argv.length > 2 ? process.argv.slice(2) : ['demo']
run([process.execPath, root + manifest.bin.forge, ...args], { cwd: process.env.INIT_CWD ?? process.cwd() })
