// A program that was written against a release must work with every later one. fixtures/frozen/surface-* is never edited.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { FIXTURES, ROOT, Scratch, sourceOf, surfaceOf } from '@forge/testkit'
import { describe, expect, test } from 'vitest'

const releases = readdirSync(join(FIXTURES, 'frozen')).filter((name) => name.startsWith('surface-'))

/** Its task is only for handing to `act`, and may be of a kind that the release did not have. */
const OPAQUE = ['triage']

describe.each(releases)('all of %s is still there:', (release) => {
  const frozen = (name) => readFileSync(join(FIXTURES, 'frozen', release, name), 'utf8')
  const linesOf = (name) => frozen(name).trim().split('\n')

  test('commands, flags, settings, exit codes, JSON fields, routes and exports', async () => {
    const today = new Set(await surfaceOf(ROOT))
    expect(linesOf('facts.txt').filter((fact) => !today.has(fact))).toEqual([])
  })

  test('the codes of errors and warnings', () => {
    const source = sourceOf(ROOT)
    expect(linesOf('codes.txt').filter((code) => !new RegExp(`'${code}['/]`).test(source))).toEqual([])
  })

  test.each([
    ['index', '@forge/core'],
    ['gate', '@forge/core/gate'],
  ])('the types of %s: every function takes what it took, and gives what it gave', async (entry, specifier) => {
    const library = join(process.env.FORGE_INSTALLED, 'library')
    cpSync(join(FIXTURES, 'frozen', release, 'types'), join(library, release), { recursive: true })
    const names = /^export \{ (.*) \};$/m.exec(frozen(`types/${entry}.d.ts`))[1].split(', ')
    const isValue = (name) => linesOf('facts.txt').includes(`export: ${entry} ${name}`)
    const typeNames = names.filter((name) => !isValue(name)).map((name) => name.replace(/^type /, ''))
    const values = names.filter((name) => isValue(name) && !OPAQUE.includes(name))
    const program = [
      `import type * as Released from './${release}/${entry}.js'`,
      `import * as today from '${specifier}'`,
      `export type { ${typeNames.join(', ')} } from '${specifier}'`,
      `export const released: Pick<typeof Released, ${values.map((name) => `'${name}'`).join(' | ')}> = today`,
    ]
    writeFileSync(join(library, `${entry}.ts`), program.join('\n'))
    const tsc = [process.execPath, join(ROOT, 'node_modules/typescript/bin/tsc'), '--noEmit', '--strict']
    const checked = await new Scratch().run([...tsc, '--module', 'nodenext', '--target', 'es2022', `${entry}.ts`], {
      cwd: library,
    })
    expect([checked.stdout, checked.code]).toEqual(['', 0])
  })
})
