import {
  appendFileSync,
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { bookkeeping, prompt, reply, Scratch, session, turns, until } from '@forge/testkit'
import { describe, expect, test } from 'vitest'
import {
  archive,
  backup,
  doctor,
  planContinue,
  prepareContinue,
  recall,
  recallTurn,
  reload,
  syncArchive,
  verifyArchive,
} from '../src/index.ts'
import { Agent } from './hooked.ts'
import { codesOf } from './reloaded.ts'
import { found, storedLineage, textAt } from './stored.ts'

const OTHER = session(prompt('The dog is called Udon.'), reply('Noted.')).text

test("the archive is Forge's own copy, with side files and subagents", async () => {
  const { scratch, first, archived } = await storedLineage()
  const text = textAt(first.path)
  truncateSync(first.path)
  const names = [`${first.id}.jsonl`, `${first.id}/tool-results/big.txt`, `${first.id}/subagents/agent-1.jsonl`]
  expect(names.map(archived).map(textAt)).toEqual([text, 'OUTPUT', 'SUBAGENT'])
  expect(await found(scratch.at, 'flowerpot')).toEqual([1])
})

test.each([
  ['rewritten', (path) => writeFileSync(path, OTHER)],
  ['replaced', (path) => renameSync(new Scratch().write('new', OTHER), path)],
  ['edited in the middle', (path) => writeFileSync(path, textAt(path).replace('flowerpot', 'Udon jars'))],
])('of a source that was %s both versions are kept, and found by refs that stay', async (_, change) => {
  const { scratch, first, archived } = await storedLineage()
  const original = textAt(first.path)
  const refsOf = () =>
    Promise.all(['flowerpot', 'Udon'].map(async (query) => (await recall({ ...scratch.at, query })).hits[0]?.ref))
  change(first.path)
  const changed = textAt(first.path)
  const refs = await refsOf()
  await syncArchive(scratch.at)
  rmSync(first.path)
  expect([`${first.id}.jsonl`, `${first.id}.jsonl.2`].map(archived).map(textAt)).toEqual([original, changed])
  expect(await refsOf()).toEqual(refs)
  const said = await Promise.all(refs.map(async (ref) => (await recallTurn({ ...scratch.at, ref })).messages[0].text))
  expect(said).toEqual([expect.stringContaining('flowerpot'), expect.stringContaining('Udon')])
})

test('only what is new is added, and an older copy that is put back adds nothing', async () => {
  const { scratch, first, archived } = await storedLineage()
  const [copy, older] = [archived(`${first.id}.jsonl`), textAt(first.path)]
  const { ino } = statSync(copy)
  scratch.append(first.path, turns(1, 10))
  const longer = textAt(first.path)
  expect((await syncArchive(scratch.at)).updated).toBe(2)
  writeFileSync(first.path, older)
  expect((await syncArchive(scratch.at)).updated).toBe(0)
  expect([textAt(copy), statSync(copy).ino, existsSync(`${copy}.2`)]).toEqual([longer, ino, false])
})

describe('over 32 MB of new data', () => {
  function large() {
    const scratch = new Scratch()
    const filler = Array.from({ length: 33 }, () => bookkeeping({ type: 'filler', text: 'x'.repeat(2 ** 20) }))
    const source = scratch.place(session(prompt('flowerpot'), reply('ok'), filler, turns(3, 300)))
    return {
      scratch,
      source,
      size: statSync(source.path).size,
      copy: join(scratch.forgeHome, 'archive', source.id, `${source.id}.jsonl`),
    }
  }

  test('is pending, outlives its deletion meanwhile, and is copied by a sync', async () => {
    const { scratch, source, size, copy } = large()
    await reload({ ...scratch.at, noHandoff: true, retain: 300 })
    rmSync(source.path)
    expect(await archive(scratch.at)).toMatchObject({
      pending: { sessions: 1, bytes: size },
      lineages: [{ bytes: size }],
    })
    expect([await found(scratch.at, 'flowerpot'), codesOf(await verifyArchive(scratch.at))]).toEqual([
      [1],
      ['no-digests'],
    ])
    await syncArchive({ ...scratch.at, pendingOnly: true })
    expect([statSync(copy), (await archive(scratch.at)).pending]).toMatchObject([{ size, nlink: 1 }, { sessions: 0 }])
    expect(await verifyArchive(scratch.at)).toMatchObject({ ok: true, bytes: size, warnings: [] })
  })

  test('is copied in the background after the command', async () => {
    const { scratch, size, copy } = large()
    expect((await scratch.forge('reload', '--no-handoff', '--retain', '300')).code).toBe(0)
    await until(() => !existsSync(join(scratch.forgeHome, 'pending')))
    expect(statSync(copy)).toMatchObject({ size, nlink: 1 })
  })
})

describe('a living session', () => {
  test('is archived after its first turn, again once it has grown, and when it ends', async () => {
    const { scratch, last, archived } = await storedLineage()
    const agent = new Agent(scratch, '101', last)
    const isCurrent = () => textAt(archived(`${last.id}.jsonl`)) === textAt(last.path)
    const after = async (step) => (await step) ?? isCurrent()
    expect(await after(agent.turn(1000))).toBe(true)
    expect(await after(agent.turn(1000))).toBe(false)
    expect(await after(agent.turn(1000, 'x'.repeat(300_000)))).toBe(true)
    expect(await after(agent.turn(1000))).toBe(false)
    expect(await after(agent.hook('SessionEnd', { reason: 'other' }))).toBe(true)
  })

  test('outside any lineage is left alone', async () => {
    const agent = new Agent()
    await agent.turn(1000)
    await agent.hook('SessionEnd', { reason: 'other' })
    expect(existsSync(agent.scratch.forgeHome)).toBe(false)
  })

  test('that the runtime has deleted is brought back by continue, in preference to a one-off', async () => {
    const { scratch, last } = await storedLineage()
    scratch.write(join(dirname(last.path), last.id, 'tool-results', 'a.txt'), 'OUTPUT')
    await syncArchive(scratch.at)
    const text = textAt(last.path)
    rmSync(scratch.claudeHome, { recursive: true })
    scratch.place(session(turns(1, 1)))
    expect(await planContinue(scratch.at)).toMatchObject({
      session: last,
      fromArchive: true,
      warnings: [{ code: 'only-in-archive' }],
    })
    expect(existsSync(last.path)).toBe(false)
    expect(await prepareContinue(scratch.at)).toMatchObject({
      session: last,
      resumeCommand: `claude --resume ${last.id}`,
      warnings: [],
    })
    expect([last.path, join(dirname(last.path), last.id, 'tool-results', 'a.txt')].map(textAt)).toEqual([
      text,
      'OUTPUT',
    ])
  })

  test('that was deleted before it was archived gives way to the one before it, with a warning', async () => {
    const { scratch, sessions } = await storedLineage()
    rmSync(scratch.claudeHome, { recursive: true })
    expect(await prepareContinue(scratch.at)).toMatchObject({
      session: sessions[1],
      warnings: [{ code: 'successor-gone' }],
    })
  })

  test("has its lifetime told by doctor, from the runtime's settings", async () => {
    const { scratch } = await storedLineage()
    const told = async () =>
      (await doctor({ ...scratch.at, runtime: 'claude' })).checks.find(({ message }) =>
        message.includes('cleanupPeriodDays'),
      )
    expect(await told()).toMatchObject({ status: 'ok', message: expect.stringContaining('after 30 ') })
    scratch.write(join(scratch.claudeHome, 'settings.json'), '{"cleanupPeriodDays":0}')
    expect(await told()).toMatchObject({ status: 'warn' })
  })
})

describe.each([
  ['changed', (path) => writeFileSync(path, readFileSync(path).fill(0, 100, 200))],
  ['changed', (path) => truncateSync(path, 10)],
  ['missing', (path) => rmSync(path)],
])('an archived file that is %s (%#)', (problem, harm) => {
  test.each(['runtime', 'backup'])("is found, and mended from the %s's copy", async (kind) => {
    const { scratch, first, archived } = await storedLineage()
    const [path, text] = [archived(`${first.id}.jsonl`), textAt(first.path)]
    expect(await verifyArchive(scratch.at)).toMatchObject({ ok: true, files: 4, damaged: [], warnings: [] })
    if (kind === 'backup') await backup(scratch.at).then(() => rmSync(first.path))
    else appendFileSync(first.path, '{}\n')
    harm(path)
    const damaged = [{ sessionId: first.id, path, problem, lostBytes: 0, mendFrom: [{ kind }] }]
    expect(await verifyArchive(scratch.at)).toMatchObject({ ok: false, damaged })
    expect(await verifyArchive({ ...scratch.at, mend: true })).toMatchObject({ ok: true, damaged: [{ mended: true }] })
    expect(textAt(path)).toBe(text)
  })

  test('is called lost where there is no other copy, and the command fails', async () => {
    const { scratch, first, archived } = await storedLineage()
    const lostBytes = statSync(first.path).size
    rmSync(first.path)
    harm(archived(`${first.id}.jsonl`))
    const { code, json } = await scratch.forge('archive', 'verify', '--mend', '--json')
    expect([code, json]).toMatchObject([1, { ok: false, damaged: [{ lostBytes, mendFrom: [], mended: false }] }])
  })
})

test('a record of digests that is filled with NULs is reported, costs no file, and is made again', async () => {
  const { scratch, first, archived } = await storedLineage()
  rmSync(first.path)
  writeFileSync(archived(`${first.id}/digests.json`), Buffer.alloc(500))
  expect([await found(scratch.at, 'flowerpot'), codesOf(await verifyArchive(scratch.at))]).toEqual([
    [1],
    ['no-digests'],
  ])
  await syncArchive(scratch.at)
  expect(await verifyArchive(scratch.at)).toMatchObject({ ok: true, files: 5, warnings: [] })
})
