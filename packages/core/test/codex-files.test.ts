// Where Codex's sessions may lie, and what it and an editor put in them.
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { CodexLog, FIXTURES, Scratch } from '@forge/testkit'
import { describe, expect, test } from 'vitest'
import { backup, planContinue, recall, reload, restore, sessions, status } from '../src/index.ts'

const ID = '00000000-0000-4000-8000-00000000c0de'
const NAME = `rollout-2026-01-01T00-00-00-${ID}.jsonl`
const excerptsFor = async (at, query) => (await recall({ ...at, query })).hits.map(({ excerpt }) => excerpt)

test("an editor's preamble is no title and no prompt, and still reaches the model", async () => {
  const scratch = new Scratch()
  const preamble = readFileSync(join(FIXTURES, 'faults/editor-preamble.txt'), 'utf8')
  new CodexLog().prompt(preamble).step({ text: 'Rounded.' }).place(scratch)
  const request = 'Round the total to cents.'
  const report = await reload({ ...scratch.at, noHandoff: true })
  expect(report).toMatchObject({ title: request, firstPrompt: request })
  expect([await excerptsFor(scratch.at, 'cents'), await excerptsFor(scratch.at, 'tabs')]).toEqual([[request], []])
  expect(readFileSync(report.session.path, 'utf8')).toContain(JSON.stringify(preamble))
})

test("an older rollout's own context is left out of a reload, and a change of it is kept", async () => {
  const scratch = new Scratch()
  const log = new CodexLog().aside('# AGENTS.md instructions for /project').aside('<environment_context>START')
  log.turns(1).aside('<environment_context>A NEW DATE').turns(1).place(scratch)
  const text = readFileSync((await reload({ ...scratch.at, noHandoff: true })).session.path, 'utf8')
  expect(['AGENTS.md', 'START', 'A NEW DATE'].filter((words) => text.includes(words))).toEqual(['A NEW DATE'])
})

test('an archived thread is found, recalled, backed up and restored', async () => {
  const scratch = new Scratch()
  const { id, path } = new CodexLog().prompt('a heron').step({ text: 'ok' }).place(scratch)
  const folder = join(scratch.home, '.codex/archived_sessions')
  mkdirSync(folder)
  renameSync(path, join(folder, basename(path)))
  const made = await backup(scratch.at)
  rmSync(folder, { recursive: true })
  await restore({ ...scratch.at, path: made.path })
  const at = { ...scratch.at, session: id }
  expect([(await status(at)).session.path, await excerptsFor(at, 'heron')]).toEqual([
    join(folder, basename(path)),
    ['a heron'],
  ])
})

test("an archived thread is not the project's latest while there is another", async () => {
  const scratch = new Scratch()
  const { id } = new CodexLog().turns(1).place(scratch)
  scratch.write(`../.codex/archived_sessions/${NAME}`, new CodexLog().turns(1).text.replaceAll('/project', scratch.cwd))
  expect((await status(scratch.at)).session.id).toBe(id)
})

describe('a compressed rollout', () => {
  function placed(bytes = readFileSync(join(FIXTURES, 'faults/rollout.jsonl.zst'))) {
    const scratch = new Scratch()
    return { scratch, path: scratch.write(`../.codex/sessions/2026/01/01/${NAME}.zst`, bytes) }
  }

  test('is read by its id or its path, listed, recalled and reloaded, and stays as it is', async () => {
    const { scratch, path } = placed()
    const before = readFileSync(path)
    for (const session of [ID.slice(0, 8), path])
      expect(await status({ ...scratch.at, session })).toMatchObject({ runtime: 'codex', title: 'a heron' })
    expect((await sessions({ ...scratch.at, all: true })).sessions).toMatchObject([{ id: ID }])
    expect(await excerptsFor({ ...scratch.at, scope: 'all' }, 'heron')).toEqual(['a heron'])
    const { session } = await reload({ ...scratch.at, session: ID, noHandoff: true })
    rmSync(join(scratch.forgeHome, 'cache'), { recursive: true })
    expect((await planContinue({ ...scratch.at, session: ID })).session).toEqual(session)
    expect([await excerptsFor({ ...scratch.at, session: session.id }, 'heron'), readFileSync(path)]).toEqual([
      ['a heron'],
      before,
    ])
  })

  test("is not unpacked in a search for another project's sessions", async () => {
    const { scratch } = placed()
    expect((await sessions(scratch.at)).sessions).toEqual([])
    expect(Object.keys(scratch.snapshot())).toHaveLength(1)
  })

  test('that is cut short is refused by name', async () => {
    const { scratch, path } = placed()
    writeFileSync(path, readFileSync(path).subarray(0, 100))
    await expect(status({ ...scratch.at, session: ID })).rejects.toThrow(`${path} cannot be unpacked`)
  })
})
