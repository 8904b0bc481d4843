import { defineConfig } from 'tsup'
import { selfContained } from '../../scripts/bundling.ts'

export default defineConfig({
  ...selfContained,
  entry: ['src/index.ts', 'src/gate.ts'],
  // Some bundled libraries are CommonJS.
  banner: { js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);" },
  format: 'esm',
  // Without `paths` the declarations would import the private siblings, which a user does not have.
  dts: { resolve: [/^@forge\//], compilerOptions: { baseUrl: '..', paths: { '@forge/*': ['*/src/index.ts'] } } },
})
