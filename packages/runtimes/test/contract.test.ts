// What every runtime must do. A new one needs only a folder of sample sessions in SAMPLES.
import { readdirSync, readFileSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { FIXTURES, Scratch } from '@forge/testkit'
import { describe, expect, onTestFinished, test } from 'vitest'
import { runtimesFor } from '../src/index.ts'

const SAMPLES = { claude: 'claude', codebuddy: 'codebuddy', workbuddy: 'codebuddy', codex: 'codex' }
const NAMES = runtimesFor({ env: {}, home: '/nowhere' }).map(({ name }) => name)

function runtimeNamed(name, scratch = new Scratch()) {
  return runtimesFor({ env: {}, home: scratch.home }).find((runtime) => runtime.name === name)
}

function opened(runtime, path) {
  const session = runtime.open(path)
  onTestFinished(() => session.close())
  return session
}

const promptsOf = (session) =>
  [...session.segmentsFromEnd()].flatMap((segment) => (segment.kind === 'prompt' ? segment.text : []))

describe.each(NAMES)('%s', (name) => {
  test('has no sessions in an empty home, and keeps its files inside that home', () => {
    const scratch = new Scratch()
    const runtime = runtimeNamed(name, scratch)
    expect([runtime.list(), runtime.find('0'), runtime.currentId(), runtime.isLive('0')]).toEqual([
      [],
      [],
      undefined,
      false,
    ])
    for (const path of [
      runtime.root,
      runtime.mcpPath('user', scratch.cwd),
      runtime.hooks.settingsPath('user', scratch.cwd),
    ])
      expect([isAbsolute(path), path.startsWith(scratch.home)]).toEqual([true, true])
  })

  test('compacts within its window', () => {
    const { tokens, compactsAt } = runtimeNamed(name).defaultWindow('/nowhere', { configured: undefined })
    expect([compactsAt > 0, compactsAt <= tokens]).toEqual([true, true])
  })

  const folder = join(FIXTURES, SAMPLES[name])
  describe.each(readdirSync(folder))('with %s', (file) => {
    const path = join(folder, file)

    test('recognises it, and gives each row once, with no step split', () => {
      const runtime = runtimeNamed(name)
      const records = readFileSync(path, 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line))
      const segments = [...opened(runtime, path).segmentsFromEnd()]
      const offsets = segments.flatMap(({ rows }) => rows.map(({ offset }) => offset))
      expect([records.some(runtime.recognises), new Set(offsets).size]).toEqual([true, offsets.length])
      for (const { rows } of segments.filter(({ kind }) => kind === 'step')) {
        const count = (kind) => rows.flatMap(({ parts }) => parts).filter((part) => part.kind === kind).length
        expect(count('output') + count('image') > 0).toBe(count('call') > 0)
      }
    })

    test('lets a search find its latest prompt', () => {
      const runtime = runtimeNamed(name)
      const { messageReader } = runtime
      const lines = readFileSync(path, 'utf8').trim().split('\n')
      const said = lines
        .filter((line) => messageReader.searchablePart(line))
        .flatMap((line) => messageReader.saidIn(JSON.parse(line)))
      expect(said.map(({ text }) => text)).toContain(promptsOf(opened(runtime, path))[0])
    })

    test('writes a successor that it reads back with one packet and the same prompts', () => {
      const scratch = new Scratch()
      const runtime = runtimeNamed(name, scratch)
      const source = opened(runtime, path)
      const kept = [...source.segmentsFromEnd()].filter(({ kind }) => kind !== 'compaction').reverse()
      const { path: written, text } = source.successor({
        ...{ id: '3f2a91c0-0000-4000-8000-000000000000', at: new Date(), beside: join(runtime.root, 'project', file) },
        ...{ packet: '<forge-handoff>\nTHE PACKET\n</forge-handoff>', redLines: undefined, fallbackTitle: 'title' },
        ...{ startupTokens: 1000, compactionSummary: undefined },
        entries: kept.flatMap(({ rows }) => rows.map((row) => ({ kind: 'row', row, dropThinking: false }))),
      })
      const successor = opened(runtime, scratch.write(written, text))
      const packets = [...successor.segmentsFromEnd()].filter(({ kind }) => kind === 'packet')
      expect([packets.length, promptsOf(successor)]).toEqual([1, promptsOf(source)])
    })
  })
})
