// Faults that were reported against Claude Code, or against other tools that edit its sessions.
import { appendFileSync, statSync, truncateSync, utimesSync } from 'node:fs'
import { dirname } from 'node:path'
import {
  attachment,
  call,
  compaction,
  prompt,
  reply,
  rewound,
  Scratch,
  session,
  set,
  silent,
  step,
  Transcript,
  text,
  thinking,
  turns,
  words,
} from '@forge/testkit'
import { describe, expect, test } from 'vitest'
import { planReload, sessions, status } from '../src/index.ts'
import { blocksIn, reloaded } from './reloaded.ts'

const thinkingIn = (rows) => blocksIn(rows).filter((block) => block.type.endsWith('thinking'))
const thoughtful = (model, count = 2, signature = 'signed') => [
  set({ model }),
  ...Array.from({ length: count }, (_, n) => [
    prompt(`q${n}`),
    step(thinking('SECRET', signature), text(words(100))),
  ]).flat(),
]

describe('thinking that is bound to what was cut', () => {
  test.each([
    ['claude-opus-5-6', 'auto', { kept: 0, dropped: 2 }, []],
    ['claude-opus-4-6', 'auto', { kept: 2, dropped: 0 }, []],
    ['claude-opus-4-6', 'drop', { kept: 0, dropped: 2 }, []],
    ['claude-opus-5-6', 'keep', { kept: 2, dropped: 0 }, ['thinking-bound']],
  ])('on %s with %s is %j', async (model, policy, counts, warnings) => {
    const { report, rows, codes } = await reloaded(session(thoughtful(model)), { thinking: policy })
    expect([report.thinking, codes]).toEqual([counts, warnings])
    expect(thinkingIn(rows)).toEqual(Array(counts.kept).fill(thinking('SECRET', 'signed')))
    expect(JSON.stringify(rows).split('SECRET')).toHaveLength(counts.kept + 1)
  })

  test('frees its budget for more turns', async () => {
    const source = session(thoughtful('claude-opus-5-6', 40, 's'.repeat(2000)))
    const [auto, keep] = await Promise.all(
      ['auto', 'keep'].map((policy) => reloaded(source, { retain: 3000, thinking: policy })),
    )
    expect(auto.report.keptTurns).toBeGreaterThan(keep.report.keptTurns * 3)
  })

  test('is removed from a row that holds other blocks too', async () => {
    const source = session(thoughtful('claude-opus-5-6', 1))
    source.rows[2].message.content.unshift({ type: 'redacted_thinking', data: 'x' })
    expect(blocksIn((await reloaded(source)).kept).map(({ type }) => type)).toEqual(['text', 'text'])
  })

  test('stays out where the client had already stripped it', async () => {
    const source = session(
      thoughtful('claude-opus-4-6', 2),
      attachment({ type: 'thinking_stripped' }),
      thoughtful('claude-opus-4-6', 1),
    )
    expect((await reloaded(source)).report.thinking).toEqual({ kept: 1, dropped: 2 })
  })
})

test.each([
  ['an unanswered call', step(thinking('', 'signed'), call('a', null))],
  ['half of two parallel calls', step(thinking(), call('a'), call('b', null))],
  ['thinking alone', step(thinking())],
])('a file that ends on %s loses that step whole, with a warning', async (_, unfinished) => {
  const { kept, codes } = await reloaded(session(turns(1, 1), prompt('go'), unfinished))
  expect(kept.map((row) => row.type)).toEqual(['user', 'assistant', 'user'])
  expect(codes).toEqual(['unfinished-step'])
})

test.each(['', 'another-vendors'])(
  'foreign thinking signed %j is kept as it is, with an offer to drop it',
  async (signature) => {
    const { report, rows } = await reloaded(
      session(thoughtful('glm-4.7', 1, signature), set({ model: 'claude-opus-4-6' }), turns(1, 1)),
    )
    expect(report.warnings).toEqual([
      { code: 'thinking-unsigned', message: expect.stringContaining('--thinking drop') },
    ])
    expect(thinkingIn(rows)).toEqual([thinking('SECRET', signature)])
  },
)

test('keeps every result of a parallel call, and the attachments that hang from them', async () => {
  const source = session(prompt('read both'), step(call('a'), call('b')))
  const { tip } = source
  for (const piece of [
    set({ tip: source.idOf('output of a') }),
    attachment({ type: 'hook_success', content: 'checked' }),
    set({ tip }),
    reply('done'),
  ])
    piece(source)
  expect((await reloaded(source)).kept.map((row) => row.uuid)).toEqual(source.rows.map((row) => row.uuid))
})

describe('a cut orphans no result', () => {
  const everyCut = async (source) => {
    const results = await Promise.all([1, 300, 600, 900, 1200, 1500].map((retain) => reloaded(source, { retain })))
    for (const { kept, codes } of results) {
      expect(blocksIn(kept).flatMap((block) => block.tool_use_id ?? [])).toEqual(
        blocksIn(kept).flatMap((block) => block.id ?? []),
      )
      expect(codes).toEqual([])
    }
    return new Set(results.map(({ report }) => report.cut.rowId))
  }

  test('at a row that holds a result and text', async () => {
    const source = session(prompt('go'), step(call('a', words(600))), reply(words(600)))
    source.rows[2].message.content.push(text('and a word from me'))
    expect(await everyCut(source)).toEqual(new Set([source.rows[0].uuid, source.rows[3].uuid]))
  })

  test("inside a call to one of the server's tools", async () => {
    const ask = { type: 'server_tool_use', id: 'srv_1', name: 'advisor', input: { question: words(600) } }
    const source = session(
      prompt('go'),
      step(ask, { type: 'advisor_tool_result', tool_use_id: 'srv_1' }, text(words(300))),
      step(call('a')),
    )
    expect((await everyCut(source)).size).toBe(2)
  })
})

test('a parent that was never written is bridged, with a warning', async () => {
  const { said, codes } = await reloaded(session(turns(1, 1), set({ tip: 'ghost' }), prompt('later'), reply('yes')))
  expect([said, codes]).toEqual([['question 1', 'answer 1 word', 'later', 'yes'], ['missing-parent']])
})

test('progress rows neither break the chain nor choose the branch', async () => {
  const progress = silent({ type: 'progress' })
  const source = session(prompt('one'), rewound(progress), reply('a'), progress, prompt('two'), reply('b'))
  for (const piece of [set({ tip: source.rows[1].uuid }), progress]) piece(source)
  expect((await reloaded(source)).said).toEqual(['one', 'a', 'two', 'b'])
})

test('a torn last line is left out, with a warning', async () => {
  const { said, codes } = await reloaded(`${session(turns(1, 1)).text}{"type":"assistant","mess`)
  expect([said.length, codes]).toEqual([2, ['torn-line']])
})

test.each([98, 99, 100, 101, 199, 200])(
  'squashing splits no emoji that stands %d characters from either end',
  async (distance) => {
    const output = `${'a'.repeat(distance)}${'😀'.repeat(500)}${'z'.repeat(distance)}`
    const { kept } = await reloaded(session(prompt('go'), step(call('a', output)), reply('ok')), { squashTools: 200 })
    for (const squashed of [kept[2].message.content[0].content, kept[2].toolUseResult.stdout]) {
      expect(squashed).toMatch(/^a+(😀)*\n\[Forge: .*\]\n(😀)*z+$/u)
    }
  },
)

describe('huge files and rows', () => {
  test('a 13 MB result is kept whole, or squashed together with its copy', async () => {
    const source = session(prompt('go'), step(call('a', 'x'.repeat(13e6))), reply('ok'))
    const whole = await reloaded(source, { retain: '3m' })
    expect(whole.kept[2].message.content[0].content).toHaveLength(13e6)
    expect(statSync((await reloaded(source, { squashTools: true })).report.session.path).size).toBeLessThan(50_000)
  })

  test('a file past the limit of a string is reloaded, and listed beside its neighbours', async () => {
    const scratch = new Scratch()
    const { id, path } = scratch.place(session(turns(1, 1)))
    truncateSync(path, 3e9)
    const end = new Transcript(1000)
    for (const piece of turns(200, 1000)) piece(end)
    appendFileSync(path, `\n${end.text}`)
    scratch.place(session(turns(1, 1)))
    expect(await planReload({ ...scratch.at, session: id, retain: 3000 })).toMatchObject({
      firstPrompt: 'question 198',
    })
    expect((await sessions(scratch.at)).sessions).toHaveLength(2)
  })
})

describe('doubled or stale usage', () => {
  const contextOf = async (source) => {
    const scratch = new Scratch()
    return status({ ...scratch.at, session: scratch.place(source).id })
  }

  test("an advisor's turn counts the context once", async () => {
    const source = session(turns(1, 1))
    const iteration = (type, input_tokens) => ({ type, input_tokens, output_tokens: 0 })
    const iterations = [
      iteration('message', 110_000),
      iteration('advisor_message', 111_000),
      iteration('message', 113_000),
    ]
    source.rows[1].message.usage = { input_tokens: 223_000, output_tokens: 0, iterations }
    expect((await contextOf(source)).contextTokens).toBe(113_000)
    expect((await reloaded(source)).kept[1].message.usage).toMatchObject({ input_tokens: 0, iterations: [] })
  })

  test('usage from before a compaction does not count', async () => {
    const source = session(turns(1, 1), set({ context: 180_000 }), turns(1, 1), compaction('gist'))
    expect(await contextOf(source)).toMatchObject({ contextTokens: expect.closeTo(20_000, -3), contextEstimated: true })
  })

  test('a new session has none on any reply, and is judged by an estimate', async () => {
    const { scratch, report, kept } = await reloaded(session(turns(1, 1), set({ context: 180_000 }), turns(3, 1000)))
    const counts = kept.flatMap((row) => Object.values(row.message.usage ?? {}))
    expect(counts).toEqual(Array(16).fill(0))
    expect((await status({ ...scratch.at, session: report.session.id })).contextTokens).toBeCloseTo(
      report.startTokens,
      -2,
    )
  })
})

test('projects that share a folder of sessions are told apart, and the new session lies beside its source', async () => {
  const scratch = new Scratch('项目甲')
  const other = scratch.place(session(prompt('theirs'), reply('b')), { cwd: scratch.cwd.replace('项目甲', '测试乙') })
  utimesSync(other.path, Date.now() / 1000 + 60, Date.now() / 1000 + 60)
  const { report, source } = await reloaded(session(prompt('ours'), reply('a')), { session: undefined }, scratch)
  expect(report.source.id).toBe(source.id)
  expect([dirname(report.session.path), dirname(other.path)]).toEqual([dirname(source.path), dirname(source.path)])
})
