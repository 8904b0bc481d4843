import { Writes } from '@forge/system'
import { fuzzing, Scratch } from '@forge/testkit'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { handoffNames, readHandoff, storeHandoff } from '../src/index.ts'

test('a stored handoff comes back as it was, whatever it holds', () => {
  const { home } = new Scratch()
  const lines = fc.constantFrom(
    '---',
    '<!-- forge:summary -->',
    '\\<!-- forge:note -->',
    '# 标题',
    'format: 9',
    'a\n\n  b',
  )
  const text = fc.array(lines, { minLength: 1, maxLength: 5 }).map((some) => some.join('\n'))
  const property = fc.property(text, fc.option(text, { nil: undefined }), (note, summary) => {
    const handoff = {
      at: '2026-01-01T00:00:00.000Z',
      session: 's',
      lineage: 'l',
      origin: 'injected',
      anchor: null,
      note,
      summary,
    }
    expect(readHandoff(home, storeHandoff(home, handoff, new Writes()))).toEqual(handoff)
  })
  fc.assert(property, fuzzing(40))
})

test('a handoff that is stored after the clock was set back is still the newest', () => {
  const { home } = new Scratch()
  const store = (at) =>
    storeHandoff(home, { at, session: 's', lineage: 'l', origin: 'gate', anchor: null, note: at }, new Writes())
  const names = ['2030-01-01T00:00:00.000Z', '2020-01-01T00:00:00.000Z', '2020-01-01T00:00:00.000Z'].map(store)
  expect(handoffNames(home, 's')).toEqual(names)
  expect(readHandoff(home, names[1]).at).toBe('2020-01-01T00:00:00.000Z')
})
