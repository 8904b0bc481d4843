import { defineConfig } from 'tsup'
import { command } from '../../scripts/bundling.ts'

export default defineConfig({
  ...command,
  entry: [
    'src/forge.ts',
    'src/forge-reload.ts',
    'src/main.ts',
    'src/run-runtime.ts',
    'src/ask-agent.ts',
    'src/switch-pane.ts',
    'src/this-session.ts',
    'src/commands/*.ts',
  ],
  loader: { '.jsonl': 'text' },
})
