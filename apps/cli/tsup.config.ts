import { defineConfig } from 'tsup'
import { selfContained } from '../../scripts/bundling.ts'

// CommonJS starts faster than ESM, and a bundle for each command means that a run reads no other command's code.
export default defineConfig({
  ...selfContained,
  entry: ['src/forge.ts', 'src/forge-reload.ts', 'src/commands/*.ts'],
  format: 'cjs',
  splitting: false,
  loader: { '.jsonl': 'text' },
  esbuildPlugins: [
    {
      name: 'commands-apart',
      setup(build) {
        build.onResolve({ filter: /^\.\/commands\// }, ({ path, kind }) =>
          kind === 'dynamic-import' ? { path: path.replace(/\.ts$/, '.cjs'), external: true } : undefined,
        )
      },
    },
  ],
  esbuildOptions(options, context) {
    selfContained.esbuildOptions?.(options, context)
    options.supported = { 'dynamic-import': false }
  },
})
