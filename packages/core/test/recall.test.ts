import { readFileSync, rmSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import {
  arbitraryText,
  call,
  FIXTURES,
  FLAT_FORMATS,
  fuzzing,
  handoffText,
  prompt,
  reply,
  Scratch,
  session,
  sidechain,
  step,
  text,
  thinking,
  turns,
} from '@forge/testkit'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { archive, history, recall, recallTurn, reload } from '../src/index.ts'

const LOG = `START ${'line of the log\n'.repeat(3000)}MIDDLEWORD ${'line of the log\n'.repeat(3000)}END`

/** A session that is reloaded three times, after which the runtime deletes all but the last. */
async function lineage(pieces, request = {}) {
  const scratch = new Scratch()
  const ids = []
  let current = scratch.place(session(...pieces))
  for (const number of [1, 2, 3]) {
    scratch.write('handoff.md', handoffText(`note number${number}`, `The walrus decision stands.\nFact ${number}.`))
    ids.push(current.id)
    const next = (await reload({ ...scratch.at, session: current.id, inject: 'handoff.md', ...request })).session
    rmSync(current.path)
    scratch.append(next.path, prompt(`question ${number}`), reply(`answer ${number}`))
    current = next
  }
  return { scratch, ids, current, ...searchIn(scratch) }
}

function searchIn(scratch) {
  const search = (query, more) => recall({ ...scratch.at, query, ...more })
  return {
    search,
    excerpts: async (query, more) => (await search(query, more)).hits.map(({ excerpt }) => excerpt),
    show: (ref, more) => recallTurn({ ...scratch.at, ref, ...more }),
  }
}

function alone(...pieces) {
  const scratch = new Scratch()
  return { scratch, ...scratch.place(session(...pieces)), ...searchIn(scratch) }
}

test('finds each message once, where it was first said, although tails repeat it and its source is deleted', async () => {
  const { search, ids } = await lineage([prompt('Call the project Blue Heron'), reply('Blue heron it is.')])
  const { hits, warnings } = await search('HERON blue')
  expect(hits.map(({ role, sessionId, at }) => [role, sessionId, at]).sort()).toEqual(
    ['assistant', 'user'].map((role) => [role, ids[0], expect.stringMatching(/^2026-01-01T/)]),
  )
  expect(warnings).toEqual([])
})

test('finds a sentence of the summary once, after what was said, and nothing of a packet', async () => {
  const { search, show } = await lineage([prompt('what about the walrus?'), reply('ok')])
  const { hits } = await search('walrus')
  expect(hits.map(({ role }) => role)).toEqual(['user', 'handoff'])
  expect((await show(hits[1].ref)).messages).toMatchObject([
    { kind: 'handoff', text: 'note number1\n\nThe walrus decision stands.\nFact 1.' },
  ])
  expect((await search('carried it over', { tools: true, exact: true })).total).toBe(0)
})

test('finds the lineage of a project whose sessions are all deleted', async () => {
  const { search, current } = await lineage([prompt('use pnpm'), reply('ok')])
  rmSync(current.path)
  expect((await search('pnpm')).total).toBe(1)
})

test('finds what the person typed that was no prompt, and either kind of apostrophe', async () => {
  const refusal =
    "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nzebra first"
  const { search, excerpts } = alone(
    prompt('<bash-input>echo zebra</bash-input>'),
    prompt('<command-name>/goal</command-name><command-args>feed the zebra</command-args>'),
    prompt('I don’t mind'),
    step(call('rm', refusal)),
  )
  expect((await excerpts('zebra')).sort()).toEqual(['!echo zebra', '/goal feed the zebra', 'zebra first'])
  expect((await search("don't")).total).toBe(1)
})

test('keeps to its own lineage', async () => {
  const { scratch, search, ids } = await lineage([prompt('ours'), reply('ok')])
  scratch.place(session(prompt('theirs'), reply('ok')))
  expect([
    await search('theirs', { session: ids[0] }),
    await search('ours', { session: ids[0].slice(0, 8) }),
  ]).toMatchObject([{ total: 0 }, { total: 1 }])
})

test('searches tool output and subagents on request, and never thinking', async () => {
  const { search, show } = alone(
    prompt('go'),
    step(thinking('kumquat thoughts'), text('see the kumquat'), call('ls kumquat', 'kumquat.txt')),
    sidechain(prompt('kumquat job')),
    reply('done'),
  )
  expect((await search('kumquat')).hits.map(({ role }) => role)).toEqual(['assistant'])
  const { hits } = await search('kumquat', { tools: true })
  expect(hits.map(({ role }) => role)).toEqual(['assistant', 'tool', 'tool', 'tool'])
  const turn = await show(hits[0].ref)
  expect(turn.messages.map(({ kind }) => kind)).toEqual(['prompt', 'reply', 'call', 'output', 'reply'])
  const job = hits.find(({ excerpt }) => excerpt === 'kumquat job')
  expect((await show(job.ref)).messages).toMatchObject([{ role: 'tool', text: 'kumquat job' }])
  expect(JSON.stringify([hits, turn])).not.toContain('thoughts')
})

test('with exact, ranks a phrase over words that stand together, those over scattered ones, and a whole word over a part', async () => {
  const far = `tax ${'and so on '.repeat(40)}rate`
  const { excerpts } = alone(
    ...['the tax rate', 'a rate for the tax', far, 'syntax errates'].map((said) => [prompt(said), reply('ok')]),
  )
  expect((await excerpts('tax rate', { exact: true })).map((one) => one.slice(0, 10))).toEqual([
    'the tax ra',
    'a rate for',
    'tax and so',
    'syntax err',
  ])
})

describe('a query is text', () => {
  const said = [
    'a.c and (x|y) cost $5 in C:\\dir "quoted" a/b',
    'abc',
    'Ärger ΟΔΟΣ Привет',
    '我们决定把数据库的迁移推迟',
    '来週データベースを移行します',
    'ship it 🚀',
  ]
  const { excerpts, path, scratch } = alone(...said.map((one) => [prompt(one), reply('ok')]))
  const cases = [
    ...['a.c', '(x|y)', '$5', 'c:\\dir', '"quoted"', 'a/b'].map((query) => [query, 0]),
    ...['äRGER', 'a\u0308rger', 'οδος', 'пРИВЕТ'].map((query) => [query, 2]),
    ...['数据库', '库', '迁移 数据库', '数据库迁移'].map((query) => [query, 3]),
    ['データベース', 4],
    ['🚀', 5],
  ]

  test.each(cases)('%s', async (query, index) => {
    expect([await excerpts(query), await excerpts(query, { exact: true })]).toEqual([[said[index]], [said[index]]])
  })

  test.each(['.*', '[a-c]+', 'uuid', 'parentUuid'])('%s finds nothing', async (query) => {
    expect([await excerpts(query), await excerpts(query, { exact: true })]).toEqual([[], []])
  })

  test('also in a file that escapes all but ASCII, with CRLF', async () => {
    const escaped = readFileSync(path, 'utf8').replace(
      /[^\0-\x7f]/g,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
    )
    const other = scratch.place(escaped.replaceAll('\n', '\r\n'), { cwd: scratch.home })
    for (const [query, index] of cases) expect(await excerpts(query, { session: other.id })).toEqual([said[index]])
  })

  test('and an empty one is refused', async () => {
    await expect(excerpts(' ')).rejects.toMatchObject({ code: 'bad-argument' })
  })
})

test('any word of any message finds it', async () => {
  const property = fc.asyncProperty(arbitraryText, fc.nat(), async (said, pick) => {
    const words = said
      .toWellFormed()
      .split(/\s+/)
      .filter((word) => word && word.length < 400)
    fc.pre(words.length > 0)
    const { search, show } = alone(prompt('…'), reply(`«${said.toWellFormed()}»`))
    const hit = (await search(words[pick % words.length])).hits.find(({ role }) => role === 'assistant')
    expect((await show(hit.ref)).messages.at(-1).text).toBe(`«${said.toWellFormed()}»`)
  })
  await fc.assert(property, fuzzing(60))
})

test('hits stay within the limit and the budget, and say how many there were', async () => {
  const { search } = alone(
    Array.from({ length: 50 }, () => [prompt(`needle ${'hay '.repeat(500)}`), reply('ok')]).flat(),
  )
  expect(await search('needle')).toMatchObject({ hits: { length: 10 }, total: 50 })
  const { hits } = await search('needle', { limit: 50, budget: '1k' })
  expect([hits.length, hits.map(({ excerpt }) => excerpt).join('').length < 1000]).toEqual([2, true])
})

describe('a turn', () => {
  test('has the whole of an output that a reload squashed, even when the ref is to the tail', async () => {
    const { search, show, scratch, current } = await lineage(
      [prompt('read the log'), step(call('cat log', LOG)), reply('long')],
      { squashTools: 200 },
    )
    const { hits } = await search('MIDDLEWORD', { tools: true })
    expect((await show(hits[0].ref)).messages.map(({ text }) => text)).toEqual([
      'read the log',
      expect.stringContaining('cat log'),
      LOG,
      'long',
    ])

    const file = readFileSync(current.path, 'latin1')
    const offset = file.lastIndexOf('\n', file.indexOf('were left out here')) + 1
    expect((await recallTurn({ ...scratch.at, ref: `${current.id}:${offset.toString(36)}` })).messages[2].text).toBe(
      LOG,
    )
  })

  test('has the output that the runtime kept in a side file, which a search finds too', async () => {
    const scratch = new Scratch()
    const { id, path } = scratch.place(readFileSync(join(FIXTURES, 'claude/big-output.jsonl'), 'utf8'))
    scratch.write(join(scratch.sessionsFolder(), id, 'tool-results/bycimvvvk.txt'), LOG)
    await reload({ ...scratch.at, noHandoff: true })
    for (const gone of [path, join(scratch.sessionsFolder(), id)]) rmSync(gone, { recursive: true })
    const { search, show } = searchIn(scratch)
    for (const query of ['persisted-output', 'middleword']) {
      const [{ ref }] = (await search(query, { tools: true })).hits
      expect((await show(ref)).messages.map(({ text }) => text)).toContain(LOG)
    }
  })

  test('that is over the budget comes in pages, of which the first holds the hit', async () => {
    const { search, show } = alone(prompt('😀'.repeat(300)), reply('the needle'))
    const [{ ref }] = (await search('needle')).hits
    expect(await show(ref, { budget: 101 })).toMatchObject({
      from: 600,
      to: 610,
      length: 610,
      messages: [{ text: 'the needle' }],
    })
    const pages = []
    for (let from = 0; from < 610; from = pages.at(-1).to) pages.push(await show(ref, { budget: 101, from }))
    const texts = pages.flatMap(({ messages }) => messages.map(({ text }) => text))
    expect([texts.join(''), texts.every((one) => one.isWellFormed())]).toEqual([`${'😀'.repeat(300)}the needle`, true])
  })

  test('that is over the budget keeps what was said, and names the refs of its long outputs', async () => {
    const { search, show } = alone(prompt('the needle'), step(call('cat log', LOG)), reply('the answer'))
    const { messages } = await show((await search('needle')).hits[0].ref, { budget: 1000 })
    expect(messages.slice(2)).toMatchObject([
      { text: expect.stringContaining(messages[2].ref) },
      { text: 'the answer' },
    ])
    expect((await show(messages[2].ref)).messages[2].text).toBe(LOG)
  })

  test('opens at the match where that lies deep in a long output', async () => {
    const { search, show } = alone(prompt('read'), step(call('cat log', LOG)))
    const [{ ref }] = (await search('middleword', { tools: true })).hits
    expect((await show(ref, { budget: 10_000 })).messages[0].text).toContain('MIDDLEWORD')
  })

  test('is refused for a ref that names nothing', async () => {
    const { show, id } = alone(prompt('a'), reply('b'))
    for (const ref of ['', 'nothing', 'ffffffff:0', `${id}:5`, `${id}:zzzzzz`, `${id}.abcdef:0`, '../x:0'])
      await expect(show(ref)).rejects.toMatchObject({ code: 'ref-not-found' })
  })
})

test.each(FLAT_FORMATS)('recalls a lineage of %s', async (_, newLog) => {
  const scratch = new Scratch()
  const source = newLog()
    .prompt('name the heron')
    .step({ thinking: 'heron thoughts', outputs: [`heron ${LOG}`] })
    .step({ text: 'the heron is Blue' })
    .place(scratch)
  await reload({ ...scratch.at, noHandoff: true, squashTools: 200 })
  rmSync(source.path)
  const { search, show } = searchIn(scratch)
  const { hits } = await search('heron', { tools: true })
  expect(hits.map(({ role, sessionId }) => [role, sessionId]).sort()).toEqual(
    ['assistant', 'tool', 'user'].map((role) => [role, source.id]),
  )
  expect((await show(hits[0].ref)).messages.map(({ text }) => text)).toEqual([
    'name the heron',
    expect.any(String),
    `heron ${LOG}`,
    'the heron is Blue',
  ])
})

test.each(['codex/three-turns', 'codex/0.130-three-turns', 'codebuddy/three-turns'])(
  'reads the real %s',
  async (name) => {
    const { hits } = await recall({
      ...new Scratch().at,
      session: join(FIXTURES, `${name}.jsonl`),
      query: 'turn-one',
      exact: true,
    })
    expect(hits.filter(({ role }) => role === 'user')).toMatchObject([
      { at: expect.stringMatching(/^2026-12/), excerpt: expect.stringMatching(/^turn-one/) },
    ])
  },
)

test('reloads that only an earlier tool has listed are part of the lineage', async () => {
  const scratch = new Scratch()
  const [first, second] = ['the very first words', 'later'].map((said) =>
    scratch.place(session(prompt(said), reply('ok'))),
  )
  const listed = [
    { old_sid: 'gone', new_sid: first.id, at: 1_700_000_000 },
    { old_sid: first.id, new_sid: second.id, at: '2025-01-02T03:04:05Z' },
    'junk',
    { old_sid: '../x' },
  ]
  scratch.write(join(scratch.claudeHome, 'forge_history.json'), JSON.stringify(listed))
  const { session: third } = await reload({ ...scratch.at, session: second.id, noHandoff: true })
  const at = { ...scratch.at, session: third.id }

  expect((await history(at)).reloads).toMatchObject([
    { from: 'gone', at: '2023-11-14T22:13:20.000Z', keptTokens: null },
    { to: second.id },
    { to: third.id },
  ])
  expect(await recall({ ...at, query: 'very first' })).toMatchObject({
    hits: [{ sessionId: first.id }],
    warnings: [{ code: 'sessions-gone' }],
  })
})

test('pruning removes only old sessions from the archive, and a dry run none', async () => {
  const { scratch, ids, search } = await lineage([prompt('the oldest words'), reply('ok'), ...turns(4, 2000)], {
    retain: 500,
  })
  const report = await archive(scratch.at)
  expect(report.lineages).toMatchObject([
    { id: ids[0], sessions: 3, cwd: scratch.cwd, ownBytes: report.lineages[0].bytes },
  ])

  utimesSync(join(report.folder, ids[0], `${ids[0]}.jsonl`), 1, 1)
  expect((await archive({ ...scratch.at, pruneOlderThan: '12w' })).pruned.sessions).toBe(0)
  const journal = join(scratch.forgeHome, 'journal.jsonl')
  scratch.write(journal, readFileSync(journal, 'utf8').replace(/"at":"\d{4}/, '"at":"2001'))
  for (const dryRun of [true, false]) {
    expect((await search('oldest')).total).toBe(1)
    expect(await archive({ ...scratch.at, pruneOlderThan: '1y', dryRun })).toMatchObject({
      pruned: { sessions: 1 },
      lineages: [{ sessions: 2 }],
    })
  }
  expect([await search('oldest'), await search('number1')]).toMatchObject([
    { total: 0, warnings: [{ code: 'sessions-gone' }] },
    { total: 1 },
  ])
  for (const bad of ['0', '3m', 'soon'])
    await expect(archive({ ...scratch.at, pruneOlderThan: bad })).rejects.toThrow(/such as 90d/)
})
