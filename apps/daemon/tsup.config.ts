import { defineConfig } from 'tsup'
import { command } from '../../scripts/bundling.ts'

export default defineConfig({ ...command, entry: ['src/forge-daemon.ts'] })
