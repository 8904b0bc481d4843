import { defineConfig } from 'tsup'
import { selfContained } from '../../scripts/bundling.ts'

// Only the page is built here. The server is bundled into the command that starts it.
export default defineConfig({
  ...selfContained,
  entry: { page: 'src/page/main.tsx', style: 'src/page/style.css' },
  tsconfig: 'src/page/tsconfig.json',
  platform: 'browser',
  target: 'es2022',
  format: 'iife',
  minify: true,
  outExtension: () => ({ js: '.js' }),
})
