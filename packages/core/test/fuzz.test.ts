import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { handoffFromFile, readTags } from '@forge/handoff'
import { damaged, FIXTURES, fuzzing, rowsIn, Scratch } from '@forge/testkit'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isForgeError, recall, reload, status } from '../src/index.ts'

const ROOTS = { claude: '.claude/projects/p', codebuddy: '.codebuddy/projects/p', codex: '.codex/sessions/2026/01/01' }

test.each(Object.keys(ROOTS))('a damaged session of %s is read, or refused with a reason', async (runtime) => {
  const samples = readdirSync(join(FIXTURES, runtime)).map((name) =>
    readFileSync(join(FIXTURES, runtime, name), 'utf8'),
  )
  const property = fc.asyncProperty(fc.oneof(...samples.map(damaged)), async (text) => {
    const scratch = new Scratch()
    const path = scratch.write(
      join(scratch.home, ROOTS[runtime], 'rollout-0-3f2a91c0-0000-4000-8000-000000000000.jsonl'),
      text,
    )
    const before = readFileSync(path)
    const request = { ...scratch.at, session: path, noHandoff: true, query: 'e', tools: true }
    for (const use of [status, recall, reload]) {
      const result = await use(request).catch((error) => (isForgeError(error) ? undefined : Promise.reject(error)))
      if (use === reload && result) expect(rowsIn(result.session.path).length).toBeGreaterThan(1)
    }
    expect(readFileSync(path).equals(before)).toBe(true)
    rmSync(scratch.home, { recursive: true })
  })
  await fc.assert(property, fuzzing(80))
})

const tagged = fc
  .array(
    fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('<forge-note>', '</forge-note>', '<forge-summary>', '</forge-summary>', '\n', '```', '<', 'word'),
    ),
  )
  .map((pieces) => pieces.join(''))

test('the handoff parser loses nothing but tags and space, whatever it is given', () => {
  const letters = (text) => [...text.replace(/<\/?forge-(note|summary)>|\s/g, '')].sort().join('')
  const property = fc.property(tagged, (text) => {
    const { note = '', summary = '', rest } = readTags(text)
    expect(letters([note, summary, rest].join(' '))).toBe(letters(text))
    const handoff = handoffFromFile(text)
    expect(letters(`${handoff.note} ${handoff.summary ?? ''}`)).toBe(letters(text))
  })
  fc.assert(property, fuzzing(1000))
})
