import { appendFileSync, mkdtempSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fuzzing } from '@forge/testkit'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { LineFile, ROW_LIMIT } from '../src/index.ts'

function fileOf(text) {
  const path = join(mkdtempSync(join(tmpdir(), 'lines-')), 'file')
  writeFileSync(path, text)
  return path
}

// Lengths around the sizes in which the file is read.
const line = fc
  .tuple(fc.constantFrom('a', '字', '😀'), fc.constantFrom(0, 1, 100, 16_383, 65_534, 65_535, 65_536, 262_143, 262_144))
  .map(([unit, count]) => unit.repeat(count))

test('reads the same lines from either end, wherever a chunk happens to end', () => {
  const property = fc.property(
    fc.array(line, { maxLength: 6 }),
    fc.constantFrom('\n', '\r\n'),
    fc.boolean(),
    (lines, end, closed) => {
      const file = new LineFile(fileOf(lines.join(end) + (closed ? end : '')))
      const forward = [...file.linesFrom(0, file.size)]
      expect(forward.map(({ text }) => text)).toEqual(lines.filter(Boolean))
      expect([...file.linesFromEnd()].reverse()).toEqual(forward)
      file.close()
    },
  )
  fc.assert(property, fuzzing(60))
})

test('finds a word that lies across two chunks, once', () => {
  for (let shift = -14; shift <= 2; shift++) {
    const file = new LineFile(fileOf(`x\n"custom-title"\n${'y'.repeat(65_535 + shift)}\n`))
    const offered = []
    file.search({ 'custom-title"': 1e6 }, ({ text }) => offered.push(text) < 0)
    expect(offered).toEqual(['"custom-title"'])
  }
})

test('a search gives up at its reach', () => {
  const file = new LineFile(fileOf(`a-word\n${'filler\n'.repeat(200_000)}`))
  const found = (reach) => {
    let taken = false
    file.search({ 'a-word': reach }, () => (taken = true))
    return taken
  }
  expect([found(100_000), found(2_000_000)]).toEqual([false, true])
})

test('does not see what is appended after it was opened', () => {
  const file = new LineFile(fileOf('one\n'))
  appendFileSync(file.path, 'two\n')
  expect([...file.linesFromEnd()].map(({ text }) => text)).toEqual(['one'])
  expect(file.hasGrown()).toBe(true)
})

test('says so when the file shrinks under it', () => {
  const file = new LineFile(fileOf('one\ntwo\n'))
  truncateSync(file.path, 2)
  expect(() => [...file.linesFromEnd()]).toThrow('got shorter')
})

test('refuses a row over the limit', () => {
  const path = fileOf('one\n')
  truncateSync(path, ROW_LIMIT + 5)
  expect(() => [...new LineFile(path).linesFromEnd()]).toThrow('over the limit of 256 MB')
})
