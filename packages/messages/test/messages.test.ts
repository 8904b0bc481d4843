import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { describe, expect, test } from 'vitest'
import * as EN from '../src/en.ts'
import { causeOf, forgeError, messageOf, warning, warningOf } from '../src/problems.ts'
import { say } from '../src/say.ts'
import { fill } from '../src/template.ts'

const ROOT = fileURLToPath(new URL('../../..', import.meta.url))

test.each([
  ['{name} is here', { name: 'a' }, 'a is here'],
  ['{#n} tokens', { n: 1234567 }, '1,234,567 tokens'],
  ['{#n|step|steps}', { n: 1 }, '1 step'],
  ['{#n|step|steps}', { n: 1000 }, '1,000 steps'],
  ['done{n?, after {#n|try|tries}}.', { n: 2 }, 'done, after 2 tries.'],
  ['done{n?, after {#n|try|tries}}.', { n: 0 }, 'done.'],
  ['{on?yes|no, {why}}', { why: 'sorry' }, 'no, sorry'],
  ['{a} and {b}', { a: '{b} {b?x|y} $& $1', b: 'two' }, '{b} {b?x|y} $& $1 and two'],
])('fills %s', (template, values, text) => {
  expect(fill(template, values)).toBe(text)
})

test('leaves no brace in any template of the catalogue', () => {
  const templates = (entry) => (typeof entry === 'string' ? [entry] : Object.values(entry).flatMap(templates))
  const filled = [true, false].flatMap((value) =>
    templates(EN).map((template) => fill(template, new Proxy({}, { get: () => value }))),
  )
  expect(filled.filter((text) => /[{}]/.test(text))).toEqual([])
})

test('has a use in the source for every id, or for the start of it that the source completes', () => {
  const source = ['packages', 'apps']
    .flatMap((group) => readdirSync(join(ROOT, group)).map((name) => join(ROOT, group, name, 'src')))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, `${file}`)))
    .filter((path) => path.endsWith('.ts') && basename(path) !== 'en.ts')
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n')
  const built = [...source.matchAll(/`([a-z-]+\/[a-z-]*)\$\{/g)]
    .map((match) => match[1])
    .filter((start) => !/^label\/$/.test(start))
  const isUsed = (id) =>
    source.includes(`'${id.replace(/^label\//, '')}'`) ||
    source.includes(`'${id}'`) ||
    built.some((start) => id.startsWith(start)) ||
    /\/(error|(un)?changed)$/.test(id)
  expect([EN.PROBLEMS, EN.CHECKS, EN.TEXTS, EN.HELP].flatMap(Object.keys).filter((id) => !isUsed(id))).toEqual([])
})

describe('a problem', () => {
  const refusal = forgeError('no-handoff', { session: '3f2a91c0', outcome: say('outcome/nothing-written') })

  test('has the remedy that suits where it is shown', () => {
    expect(refusal.message).toMatch(
      /^No handoff for session 3f2a91c0, so nothing was written\.\n {2}forge reload --ask/,
    )
    expect(messageOf(refusal, 'client')).toBe(
      'No handoff for session 3f2a91c0, so nothing was written. /forge:reload has the agent write one.',
    )
    expect(messageOf(warningOf(refusal), 'page')).toBe('No handoff for session 3f2a91c0, so nothing was written.')
    expect(causeOf(refusal)).toBe('No handoff for session 3f2a91c0.')
  })

  test('has the code and the kind of its id, whatever the variant', () => {
    const errors = [refusal, forgeError('bad-argument/port'), forgeError('no-editor/no-terminal')]
    expect(errors.map(({ code, kind }) => `${code} ${kind}`)).toEqual([
      'no-handoff refused',
      'bad-argument usage',
      'no-editor failed',
    ])
  })

  test('is only a code and a message in JSON', () => {
    expect(JSON.parse(JSON.stringify(warning('hook-remains', { path: 'a' })))).toEqual({
      code: 'hook-remains',
      message: 'The hook is also in a.',
    })
  })
})
