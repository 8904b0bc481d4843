import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises'
import { join, relative, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Options } from 'tsup'

type Plugin = NonNullable<Options['esbuildPlugins']>[number]

async function licenceIn(folder: string): Promise<string> {
  const { name, version } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'))
  const file = (await readdir(folder)).find((entry) => /^licen[sc]e/i.test(entry))
  if (!file) throw new Error(`${name} has no licence file to pass on.`)
  return `${name} ${version}\n\n${(await readFile(join(folder, file), 'utf8')).trim()}\n`
}

/** Bundled libraries' licences must travel with their code. */
const licences: Plugin = {
  name: 'licences',
  setup(build): void {
    build.onEnd(async ({ metafile }) => {
      const inputs = Object.keys(metafile?.inputs ?? {})
      const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []))
      const ours = fileURLToPath(new URL('..', import.meta.url))
      const texts = await Promise.all([ours, ...[...folders].sort()].map(licenceIn))
      await mkdir('dist', { recursive: true })
      await writeFile('dist/LICENSES.txt', texts.join(`\n${'-'.repeat(80)}\n\n`))
    })
  },
}

/** Everything is bundled, so that an install resolves nothing: the `@forge` scope on npm is not this project's. */
export const selfContained: Options = {
  target: 'node20',
  tsconfig: fileURLToPath(new URL('../tsconfig.base.json', import.meta.url)),
  noExternal: [/^(?!node:|\.)/],
  removeNodeProtocol: false,
  clean: true,
  esbuildPlugins: [licences],
  esbuildOptions(options): void {
    options.conditions = ['forge-source']
    options.mainFields = ['module', 'main']
  },
}

/** A module that is imported dynamically is an entry of its own, so a run reads no other command's code. */
const dynamicImportsApart: Plugin = {
  name: 'dynamic-imports-apart',
  setup(build): void {
    // Once bundled, the importer's code lies in the entry that holds it, which is `main` or a command.
    build.onResolve({ filter: /^\./ }, ({ path, kind, resolveDir, importer }) => {
      if (kind !== 'dynamic-import') return undefined
      const from = /[/\\]commands[/\\]/.test(importer) ? resolveDir : resolve('src')
      const target = relative(from, join(resolveDir, path)).replaceAll('\\', '/')
      return { path: `./${target.replace(/\.ts$/, '.cjs')}`, external: true }
    })
  },
}

/** For a program whose start-up time counts. CommonJS starts faster than ESM, and can be given cached code. */
export const command: Options = {
  ...selfContained,
  format: 'cjs',
  splitting: false,
  minify: true,
  esbuildPlugins: [licences, dynamicImportsApart],
  esbuildOptions(options, context): void {
    selfContained.esbuildOptions?.(options, context)
    options.supported = { 'dynamic-import': false }
  },
}
