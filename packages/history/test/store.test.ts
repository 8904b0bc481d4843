import { appendFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Writes, withLock } from '@forge/system'
import { fuzzing, Scratch } from '@forge/testkit'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { appendToJournal, readHandoff, readJournal, storeHandoff } from '../src/index.ts'

function record(from, to) {
  const numbers = { retain: 1, keptTokens: 1, contextTokens: 1, startTokens: 1 }
  const nothing = { cwd: null, firstPrompt: null, handoff: null, supersedes: null }
  const [source, successor] = [from, to].map((id) => ({ id, path: id, bytes: 1 }))
  return {
    kind: 'reload',
    at: 'then',
    runtime: 'claude',
    lineage: 'a',
    trigger: 'manual',
    from: source,
    to: successor,
    ...numbers,
    ...nothing,
  }
}

test('a torn journal line costs that line alone', async () => {
  const { home } = new Scratch()
  await appendToJournal(home, record('a', 'b'))
  appendFileSync(join(home, 'journal.jsonl'), '{"format":1,"kind":"rel')
  await appendToJournal(home, record('b', 'c'))
  const { reloads, warnings } = readJournal(home)
  expect(reloads.map(({ to }) => to.id)).toEqual(['b', 'c'])
  expect(warnings).toEqual([{ code: 'journal-damaged', message: expect.stringMatching(/passed over: 2\.$/) }])
})

test('a withdrawn reload is not listed', async () => {
  const { home } = new Scratch()
  await appendToJournal(home, record('a', 'b'))
  await appendToJournal(home, { kind: 'withdrawal', at: 'then', session: 'b' })
  expect(readJournal(home).reloads).toEqual([])
})

test('a journal from a newer Forge is refused', () => {
  const { home } = new Scratch()
  writeFileSync(join(home, 'journal.jsonl'), '{"format":2}\n')
  expect(() => readJournal(home)).toThrow('newer Forge')
})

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

test('a lock admits one at a time', async () => {
  const { home } = new Scratch()
  let count = 0
  const increment = async () => {
    const seen = count
    await new Promise(setImmediate)
    count = seen + 1
  }
  await Promise.all(Array.from({ length: 20 }, () => withLock(home, 'counter', increment)))
  expect(count).toBe(20)
})

test("a dead process's lock blocks nobody", async () => {
  const scratch = new Scratch()
  const { stdout: pid } = await scratch.run([process.execPath, '-p', 'process.pid'])
  mkdirSync(join(scratch.home, 'locks'))
  writeFileSync(join(scratch.home, 'locks', `name@${pid.trim()}-x`), '')
  expect(await withLock(scratch.home, 'name', () => 'ran')).toBe('ran')
  expect(readdirSync(join(scratch.home, 'locks'))).toEqual([])
})
