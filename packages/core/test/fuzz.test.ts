import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { handoffFromFile, readTags } from '@forge/handoff'
import { damaged, FIXTURES, fuzzing, rowsIn, Scratch } from '@forge/testkit'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isForgeError, recall, reload, status } from '../src/index.ts'

const ROOTS = { claude: '.claude/projects/p', codebuddy: '.codebuddy/projects/p', codex: '.codex/sessions/2026/01/01' }

/** The reasons that damage can give. */
const REFUSALS = ['no-conversation', 'damaged-session']

test.each(Object.keys(ROOTS))('a damaged session of %s is read, or refused with a reason', async (runtime) => {
  const samples = readdirSync(join(FIXTURES, runtime)).map((name) =>
    readFileSync(join(FIXTURES, runtime, name), 'utf8'),
  )
  let reloads = 0
  const property = fc.asyncProperty(fc.oneof(...samples.map(damaged)), async (text) => {
    const scratch = new Scratch()
    const path = scratch.write(
      join(scratch.home, ROOTS[runtime], 'rollout-0-3f2a91c0-0000-4000-8000-000000000000.jsonl'),
      text,
    )
    const before = readFileSync(path)
    const request = { ...scratch.at, session: path, noHandoff: true, query: 'e', tools: true }
    const outcomeOf = (use) => use(request).catch((error) => (isForgeError(error) ? error.code : Promise.reject(error)))
    const [looked, recalled] = [await outcomeOf(status), await outcomeOf(recall)]
    const files = Object.keys(scratch.snapshot()).filter((name) => name.endsWith('.jsonl'))
    const reloaded = await outcomeOf(reload)
    for (const outcome of [looked, recalled, reloaded])
      if (typeof outcome === 'string') expect(REFUSALS).toContain(outcome)
    if (typeof reloaded === 'string') {
      expect(Object.keys(scratch.snapshot()).filter((name) => name.endsWith('.jsonl'))).toEqual(files)
    } else {
      reloads++
      const successor = reloaded.session.path
      expect(rowsIn(successor).length).toBeGreaterThan(1)
      expect(looked.session.path).toBe(path)
      expect(await status({ ...request, session: successor })).toMatchObject({ lineage: looked.lineage, reloads: 1 })
    }
    expect(readFileSync(path).equals(before)).toBe(true)
    rmSync(scratch.home, { recursive: true })
  })
  await fc.assert(property, fuzzing(80))
  // Most damage is to a row or two, and must not cost the session.
  expect(reloads / fuzzing(80).numRuns).toBeGreaterThan(0.7)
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
