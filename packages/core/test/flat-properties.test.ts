// The properties of properties.test.ts, over CodeBuddy's format and Codex's.
import { appendFileSync, readFileSync, statSync, truncateSync } from 'node:fs'
import { arbitraryLog, FLAT_FORMATS, fuzzing, rowsIn, Scratch } from '@forge/testkit'
import fc from 'fast-check'
import { describe, expect, test, vi } from 'vitest'
import { planReload, reload } from '../src/index.ts'
import { bytesReadBy } from './bytes-read.ts'

vi.mock('node:fs', async (original) => (await import('./bytes-read.ts')).countingReads(await original()))

const retain = fc.oneof(fc.integer({ min: 1, max: 8000 }), fc.constant(1_000_000))
const request = fc.record({
  retain,
  thinking: fc.constantFrom('auto', 'drop'),
  squashTools: fc.constantFrom(false, 101),
})
const holds = (numRuns, ...parts) => fc.assert(fc.asyncProperty(...parts), fuzzing(numRuns))

async function reloaded(log, asked) {
  const scratch = new Scratch()
  const source = log.place(scratch)
  const before = readFileSync(source.path)
  const report = await reload({ ...scratch.at, session: source.id, noHandoff: true, ...asked })
  expect(readFileSync(source.path).equals(before)).toBe(true)
  return { scratch, report, text: readFileSync(report.session.path, 'utf8'), sent: log.sentIn(report.session.path) }
}

describe.each(FLAT_FORMATS)('%s', (runtime, start) => {
  const log = arbitraryLog(start)

  test('the source is unchanged, and the result has one packet, no usage and every call answered', () =>
    holds(60, log, request, async (source, asked) => {
      const { report, text, sent } = await reloaded(source, asked)
      expect([report.runtime, text.split('<forge-handoff>').length, /usage|token_count/i.test(text)]).toEqual([
        runtime,
        2,
        false,
      ])
      const idsOf = (type) => sent.filter((item) => type.test(item.type)).map((item) => item.callId ?? item.call_id)
      expect(idsOf(/_(result|output)$/)).toEqual(idsOf(/_call$/))
      const roots = rowsIn(report.session.path).filter(
        (row) => row.type === 'session_meta' || (row.role && !row.parentId),
      )
      expect(roots).toHaveLength(1)
    }))

  test('the tail is a suffix of the branch, word for word, behind at most its prompt', () =>
    holds(80, log, retain, async (source, tokens) => {
      const { report, sent } = await reloaded(source, { retain: tokens })
      const body = sent.slice(report.cut.kind === 'step' ? 1 : 0)
      expect(body).toEqual(source.branch.slice(-body.length))
      const isTyped = (item) => item.role === 'user' && item.content[0].text.startsWith('typed')
      expect(sent[0]).toEqual(source.branch.slice(0, source.branch.length - body.length + 1).findLast(isTyped))
      expect(body.length === source.branch.length).toBe(report.cut.kind === 'whole')
    }))

  test('a larger retain never keeps less', () =>
    holds(15, log, request, fc.array(retain, { minLength: 8, maxLength: 8 }), async (source, asked, retains) => {
      const scratch = new Scratch()
      const { id } = source.place(scratch)
      const kept = []
      for (const size of retains.sort((a, b) => a - b))
        kept.push(await planReload({ ...scratch.at, session: id, ...asked, retain: size }))
      for (const sizes of [kept.map((plan) => plan.keptTokens), kept.map((plan) => plan.keptSteps)])
        expect(sizes).toEqual(sizes.toSorted((a, b) => a - b))
    }))

  test('bytes read do not grow with what lies before the cut', async () => {
    const bytesRead = async (earlier) => {
      const scratch = new Scratch()
      const { path } = start().turns(1).place(scratch)
      // A hole costs no disk, and reading through it would show.
      truncateSync(path, statSync(path).size + earlier)
      appendFileSync(path, `\n${start(1e6).turns(400, 500).text}`)
      return bytesReadBy(() => planReload({ ...scratch.at, session: path, retain: 500 }))
    }
    const small = await bytesRead(40e6)
    expect(small).toBeGreaterThan(0)
    expect(await bytesRead(4000e6)).toBe(small)
  })

  test('reloading again keeps one packet, and the same tail', () =>
    holds(20, log, retain, async (source, tokens) => {
      const { scratch, report, sent } = await reloaded(source, { retain: tokens })
      const again = await reload({ ...scratch.at, session: report.session.id, noHandoff: true, retain: 1_000_000 })
      expect(source.sentIn(again.session.path)).toEqual(sent)
      expect(readFileSync(again.session.path, 'utf8').split('<forge-handoff>')).toHaveLength(2)
    }))
})
