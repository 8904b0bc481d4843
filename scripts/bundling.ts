import { fileURLToPath } from 'node:url'
import type { Options } from 'tsup'

/** Everything is bundled, so that an install resolves nothing: the `@forge` scope on npm is not this project's. */
export const selfContained: Options = {
  target: 'node20',
  tsconfig: fileURLToPath(new URL('../tsconfig.base.json', import.meta.url)),
  noExternal: [/^(?!node:|\.)/],
  removeNodeProtocol: false,
  clean: true,
  esbuildOptions(options): void {
    options.conditions = ['forge-source']
    options.mainFields = ['module', 'main']
  },
}
