import { appendFileSync, readFileSync, statSync, truncateSync } from 'node:fs'
import { arbitrarySession, fuzzing, Scratch, Transcript, turns } from '@forge/testkit'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { planReload, reload } from '../src/index.ts'
import { bytesReadBy } from './bytes-read.ts'
import { blocksIn, opened, reloaded } from './reloaded.ts'

vi.mock('node:fs', async (original) => (await import('./bytes-read.ts')).countingReads(await original()))

const retain = fc.oneof(fc.integer({ min: 1, max: 8000 }), fc.constant(1_000_000))
const request = fc.record({
  retain,
  thinking: fc.constantFrom('auto', 'keep', 'drop'),
  squashTools: fc.constantFrom(false, 101),
})

const holds = (numRuns, ...parts) => fc.assert(fc.asyncProperty(...parts), fuzzing(numRuns))
const idsOf = (rows) => rows.map((row) => row.uuid)

test('the source is unchanged, and the result has one root, one packet and every call answered', () =>
  holds(120, arbitrarySession, request, async (transcript, asked) => {
    const scratch = new Scratch()
    const { id, path } = scratch.place(transcript)
    const before = readFileSync(path)
    const { chain } = opened(await reload({ ...scratch.at, session: id, noHandoff: true, ...asked }))
    expect(readFileSync(path).equals(before)).toBe(true)
    expect(chain.map((row) => row.parentUuid)).toEqual([null, ...idsOf(chain.slice(0, -1))])
    expect(JSON.stringify(chain).split('<forge-handoff>')).toHaveLength(2)
    const blocks = blocksIn(chain)
    expect(blocks.flatMap((block) => block.tool_use_id ?? [])).toEqual(blocks.flatMap((block) => block.id ?? []))
    expect(blocks.every((block) => typeof block.content !== 'string' || block.content.isWellFormed())).toBe(true)
  }))

test('the tail is a suffix of the branch, word for word, behind at most its prompt', () =>
  holds(120, arbitrarySession, retain, async (transcript, tokens) => {
    const { kept, report } = await reloaded(transcript, { retain: tokens, thinking: 'keep' })
    const content = (rows) => rows.map((row) => [row.uuid, row.message?.content, row.attachment])
    const from = (rows) => rows.slice(idsOf(rows).indexOf(report.cut.rowId))
    const { branch } = transcript
    expect(content(from(kept))).toEqual(content(from(branch)))

    const earlier = branch.slice(0, -from(branch).length)
    const opener = earlier.findLast((row) =>
      /^say /.test(typeof row.message?.content === 'string' ? row.message.content : ''),
    )
    expect(idsOf(kept.slice(0, -from(kept).length))).toEqual(report.cut.kind === 'step' ? [opener.uuid] : [])
    expect(earlier.length === 0).toBe(report.cut.kind === 'whole')
  }))

test('a larger retain never keeps less', () =>
  holds(
    40,
    arbitrarySession,
    request,
    fc.array(retain, { minLength: 8, maxLength: 8 }),
    async (transcript, asked, retains) => {
      const scratch = new Scratch()
      const { id } = scratch.place(transcript)
      const [tokens, rows] = [[], []]
      for (const size of retains.flatMap((one) => [one, Math.ceil(one * 1.04)]).sort((a, b) => a - b)) {
        const { keptTokens, cut } = await planReload({ ...scratch.at, session: id, ...asked, retain: size })
        tokens.push(keptTokens)
        rows.push(-idsOf(transcript.rows).indexOf(cut.rowId))
      }
      for (const sizes of [tokens, rows]) expect(sizes).toEqual(sizes.toSorted((a, b) => a - b))
    },
  ))

test('bytes read do not grow with what lies before the cut', () =>
  holds(6, arbitrarySession, async (transcript) => {
    const bytesRead = async (earlier) => {
      const scratch = new Scratch()
      const [head, filler] = [new Transcript(1e6), new Transcript(2e6)]
      for (const piece of turns(1, 10)) piece(head)
      for (const piece of turns(200, 500)) piece(filler)
      const { path } = scratch.place(head.text)
      // A hole costs no disk, and reading through it would show.
      truncateSync(path, statSync(path).size + earlier)
      appendFileSync(path, `\n${filler.text}${transcript.text}`)
      return bytesReadBy(() => planReload({ ...scratch.at, session: path, retain: 500 }))
    }
    const small = await bytesRead(40e6)
    expect(small).toBeGreaterThan(0)
    expect(await bytesRead(4000e6)).toBe(small)
  }))

test('reloading again keeps one packet, and the same tail', () =>
  holds(30, arbitrarySession, retain, async (transcript, tokens) => {
    const first = await reloaded(transcript, { retain: tokens })
    const again = { ...first.scratch.at, session: first.report.session.id, noHandoff: true, retain: 1_000_000 }
    const second = opened(await reload(again))
    expect(idsOf(second.chain.slice(1))).toEqual(idsOf(first.chain.slice(1)))
    expect(JSON.stringify(second.rows).split('<forge-handoff>')).toHaveLength(2)
  }))
