// Runs `forge mcp` from this plugin's own package, else from the one on the PATH. Windows starts a server with no `sh`.
const { existsSync, readFileSync, realpathSync } = require('node:fs')
const { delimiter, join } = require('node:path')

const CLI = join('cli', 'dist', 'forge.cjs')

/** Other programs go by the name of forge too, so it is found beside forge-hook. On Windows that is no link. */
function installedIn(folder) {
  const hook = join(folder, 'forge-hook')
  if (!existsSync(hook)) return []
  return [join(realpathSync(hook), '..', '..', '..', CLI), join(folder, 'node_modules', 'forge-reload', 'apps', CLI)]
}

const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean)
const cli = [join(__dirname, '..', '..', CLI), ...folders.flatMap(installedIn)].find(existsSync)
if (cli) {
  process.argv = [process.execPath, cli, 'mcp', '--runtime', 'claude']
  require(cli)
} else {
  process.stderr.write(readFileSync(join(__dirname, 'missing.txt')))
  process.exitCode = 1
}
