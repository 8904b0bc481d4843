import {
  appendFileSync,
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { bookkeeping, prompt, reply, Scratch, session, turns, until } from '@forge/testkit'
import { describe, expect, test } from 'vitest'
import {
  archive,
  backup,
  doctor,
  handoffs,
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

test('a record of digests that is filled with NULs is damage, costs no file, and is mended from a backup', async () => {
  const { scratch, first, archived } = await storedLineage()
  const text = textAt(first.path)
  await backup(scratch.at)
  rmSync(first.path)
  writeFileSync(archived(`${first.id}/digests.json`), Buffer.alloc(500))
  writeFileSync(archived(`${first.id}.jsonl`), Buffer.from(text).fill(0, 900, 950))
  expect(await found(scratch.at, 'flowerpot')).toEqual([1])
  expect(await verifyArchive(scratch.at)).toMatchObject({
    ok: false,
    damaged: [{ problem: 'unreadable', mendFrom: [{ kind: 'backup' }] }],
  })
  await verifyArchive({ ...scratch.at, mend: true })
  expect([textAt(archived(`${first.id}.jsonl.2`)), await verifyArchive(scratch.at)]).toMatchObject([
    text,
    { ok: true, warnings: [] },
  ])
})

test('a lineage that has vanished from the archive is damage, unless it was pruned', async () => {
  const { scratch, archived } = await storedLineage()
  rmSync(archived(''), { recursive: true })
  const missing = { problem: 'missing', mendFrom: [{ kind: 'runtime' }] }
  expect(await verifyArchive(scratch.at)).toMatchObject({ ok: false, damaged: [missing, missing] })
  await verifyArchive({ ...scratch.at, mend: true })
  expect(await verifyArchive(scratch.at)).toMatchObject({ ok: true, files: 4 })
  await archive({ ...scratch.at, pruneOlderThan: 1e-12 })
  expect(await verifyArchive(scratch.at)).toMatchObject({ ok: true, files: 0 })
})

describe('continue', () => {
  async function synced() {
    const stored = await storedLineage()
    await syncArchive(stored.scratch.at)
    return { ...stored, at: stored.scratch.at, text: textAt(stored.last.path) }
  }

  test('brings back the version that the runtime had last, under its own id', async () => {
    const { at, last, text } = await synced()
    for (const version of [text.replace('ladder', 'mangle'), text]) {
      writeFileSync(last.path, version)
      await syncArchive(at)
      rmSync(last.path)
      expect(await prepareContinue(at)).toMatchObject({ session: last, warnings: [] })
      expect(textAt(last.path)).toBe(version)
    }
  })

  test('says so where the runtime has less of the session than the archive, or nothing readable', async () => {
    const { at, last, text } = await synced()
    writeFileSync(last.path, text.slice(0, text.lastIndexOf('\n', text.length - 2) + 1))
    expect(codesOf(await planContinue(at))).toEqual(['session-behind'])
    writeFileSync(last.path, Buffer.alloc(text.length))
    await expect(planContinue(at)).rejects.toThrow(/the archive has that session/)
  })

  test('warns of a damaged copy', async () => {
    const { at, last, archived, text } = await synced()
    rmSync(last.path)
    truncateSync(archived(`${last.id}.jsonl`), text.length - 600)
    expect(codesOf(await prepareContinue(at))).toEqual(['archive-damaged'])
  })

  test('takes the deleted lineage that was used last, and not the one that was reloaded last', async () => {
    const { scratch, at, last } = await synced()
    await storedLineage(scratch)
    utimesSync(last.path, Date.now() / 1000 + 60, Date.now() / 1000 + 60)
    rmSync(join(scratch.forgeHome, 'archive'), { recursive: true })
    await syncArchive(at)
    rmSync(scratch.claudeHome, { recursive: true })
    expect((await planContinue(at)).session).toEqual(last)
  })

  test('finds an archived session by its id when the journal is lost, as do recall and handoff', async () => {
    const { scratch, at, last, first } = await synced()
    rmSync(scratch.claudeHome, { recursive: true })
    expect((await handoffs(at)).current.note).toBe('note 2')
    writeFileSync(join(scratch.forgeHome, 'journal.jsonl'), Buffer.alloc(900))
    await expect(planContinue(at)).rejects.toThrow(/journal.jsonl has lines that are damaged/)
    expect(await found({ ...at, session: first.id }, 'flowerpot', 'ladder')).toEqual([1, 1])
    expect((await prepareContinue({ ...at, session: last.id.slice(0, 8) })).session).toEqual(last)
  })
})
