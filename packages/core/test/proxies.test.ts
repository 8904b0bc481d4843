// What proxies and other vendors' models do to a transcript.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import {
  attachment,
  call,
  FIXTURES,
  handoffText,
  prompt,
  reply,
  rowsIn,
  Scratch,
  session,
  set,
  slowStep,
  step,
  text,
  thinking,
  turns,
  words,
} from '@forge/testkit'
import { describe, expect, test } from 'vitest'
import { askForHandoff, planReload, recall, reload, status } from '../src/index.ts'
import { Agent } from './hooked.ts'

const fault = (name) => readFileSync(join(FIXTURES, 'faults', name), 'utf8')
const codesOf = ({ warnings }) => warnings.map(({ code }) => code)

/** A session behind a proxy. `edit` changes each reply's message. */
function placed(source, edit = undefined) {
  const scratch = new Scratch()
  scratch.env.ANTHROPIC_BASE_URL = 'http://127.0.0.1:1'
  for (const row of source.rows ?? []) if (row.type === 'assistant') edit?.(row.message, row)
  const { id, path } = scratch.place((source.text ?? source).replaceAll('/home/demo/shop', '/project'))
  return { scratch, path, at: { ...scratch.at, session: id, noHandoff: true } }
}

describe('one message id for every reply', () => {
  const work = () => Array.from({ length: 8 }, (_, n) => step(call(`job ${n}`, words(300))))

  test('is cut between steps, as distinct ids are', async () => {
    let count = 0
    const same = fault('one-message-id.jsonl')
    const plans = [same, same.replaceAll('msg_same', () => `msg_${count++}`)].map((rows) =>
      planReload({ ...placed(rows).at, retain: 1000 }),
    )
    for (const plan of await Promise.all(plans)) expect(plan).toMatchObject({ keptTokens: 824, cut: { kind: 'step' } })
  })

  test.each([
    ['no usage, in the middle of a turn', 'glm-4.7', [], (message) => Object.assign(message, { usage: undefined })],
    [
      "Claude's name and a usage that grows",
      'claude-opus-4-6',
      [],
      (message, row) =>
        Object.assign(message, { usage: { input_tokens: 20_000 + 200 * Number.parseInt(row.uuid.slice(-4), 16) } }),
    ],
    ["Claude's name and one usage for all", 'claude-opus-4-6', [reply('done')], () => {}],
  ])('is so with %s', async (_, model, ending, edit) => {
    const { at } = placed(session(set({ model }), prompt('go'), work(), ending), (message, row) => {
      edit(Object.assign(message, { id: 'same' }), row)
    })
    expect(await reload({ ...at, retain: 1000 })).toMatchObject({ cut: { kind: 'step' }, warnings: [] })
  })

  test("does not make the gate's request and its answer part of the step before", async () => {
    const request = prompt('Stop hook feedback:\n[Forge handoff request] now', { isMeta: true })
    const source = session(set({ model: 'glm-4.7' }), turns(1, 1), request, reply(handoffText('N', 'S')))
    const { session: successor } = await reload(placed(source, (message) => Object.assign(message, { id: 'same' })).at)
    expect(readFileSync(successor.path, 'utf8')).not.toMatch(/handoff request|<forge-note>N/)
  })

  test('is not taken to be the cause of a slow reply, which stays one step', async () => {
    const slow = slowStep(thinking('hm', ''), call('a', words(900)), call('b', words(900)))
    const { at } = placed(session(set({ model: 'glm-4.7' }), prompt('go'), slow))
    expect(await planReload({ ...at, retain: 1000 })).toMatchObject({ keptSteps: 1, thinking: { kept: 1 } })
  })
})

describe('repeated call ids', () => {
  const withOneCallId = (source) => source.text.replace(/toolu_\w+/g, 'functions.Bash:0')

  test('leave each result to be recalled once, before and after a reload', async () => {
    const { at } = placed(fault('repeated-call-ids.jsonl'))
    const found = async () =>
      (await recall({ ...at, query: 'tests passed', tools: true, exact: true })).hits
        .map(({ excerpt }) => excerpt)
        .sort()
    const results = ['cart: 12 tests passed', 'till: 7 tests passed']
    expect(await found()).toEqual(results)
    await reload(at)
    expect(await found()).toEqual(results)
  })

  test("do not give a call that is still running an earlier one's result", async () => {
    const source = session(prompt('go'), step(call('a', 'FIRST')), step(call('b', null)))
    const report = await reload(placed(withOneCallId(source)).at)
    const blocks = rowsIn(report.session.path).flatMap(({ message }) => message?.content ?? [])
    expect([codesOf(report), blocks.flatMap(({ input, content }) => input?.command ?? content ?? [])]).toEqual([
      ['unfinished-step'],
      ['a', 'FIRST'],
    ])
  })

  test('do not give a running shell the command of another', async () => {
    const started = (command, id) => [
      step({ ...call(command), input: { command, run_in_background: true } }),
      (transcript) => Object.assign(transcript.rows.at(-1), { toolUseResult: { backgroundTaskId: id } }),
    ]
    const source = session(prompt('go'), started('make one', 'b1'), started('make two', 'b2'), reply('ok'))
    const { session: successor } = await reload(placed(withOneCallId(source)).at)
    expect(rowsIn(successor.path)[0].message.content.match(/make (one|two)/g)).toEqual(['make one', 'make two'])
  })
})

describe("reasoning in a reply's text", () => {
  const REPLY = fault('think-in-reply.txt')
  const HANDOFF = {
    note: 'She is in a hurry. The cart is done, and the till is next.',
    summary: 'We are testing a shop, part by part.',
  }

  async function asked(...replies) {
    const { at } = placed(session(turns(1, 1)))
    let requests = 0
    const { handoff } = await askForHandoff({ ...at, ask: () => replies[requests++] })
    return { ...handoff, requests }
  }

  test.each([
    ['both tags', REPLY],
    ['no opening tag', REPLY.replace('<think>\n', '')],
    ['a draft that is never closed', REPLY.replace('</forge-note>\nThat', 'That')],
    ['the same and no opening tag', REPLY.replace('</forge-note>\nThat', 'That').replace('<think>\n', '')],
    [
      'more of it between the parts',
      REPLY.replace('\n<forge-summary>', '\n<think>and <forge-summary>x</forge-summary></think>\n<forge-summary>'),
    ],
    ['the longer tag', REPLY.replaceAll('think>', 'thinking>')],
  ])('is no part of the handoff, with %s', async (_, said) => {
    expect(await asked(said)).toMatchObject({ ...HANDOFF, requests: 1 })
  })

  test('that is cut off is no handoff, whatever it has drafted', async () => {
    expect(await asked(`<think>\n${handoffText('draft', 'draft')}`, REPLY)).toMatchObject({ ...HANDOFF, requests: 2 })
  })

  test('is not what a handoff that talks of the tags holds', async () => {
    const note = 'The proxy prints\n<think>\nand\n</think>\naround it.'
    expect(await asked(handoffText(note, 'About </think>.'))).toMatchObject({ note, summary: 'About </think>.' })
  })

  test('is left out at the gate, together with its reply, and is not recalled', async () => {
    const agent = new Agent()
    await agent.turn(20_000, '<think>a private heron</think>\nA public heron.')
    expect((await agent.answer(await agent.turn(330_000), REPLY)).systemMessage).toMatch(/handoff saved/)
    const { session: successor } = await reload(agent.at)
    expect(readFileSync(successor.path, 'utf8')).not.toContain('A first try')
    expect(readFileSync(successor.path, 'utf8')).toContain('<think>a private heron</think>')
    expect((await recall({ ...agent.at, query: 'heron' })).hits).toMatchObject([{ excerpt: 'A public heron.' }])
  })

  test.each(['Error: API request failed (429): quota', 'I will read it.\n<｜DSML｜tool_calls>'])(
    'an error or a tool call that comes as the text %j is not stored as a handoff',
    (said) => expect(asked(said, said)).rejects.toMatchObject({ code: 'no-handoff' }),
  )
})

describe('thinking that a vendor wants back', () => {
  const UNSIGNED = fault('unsigned-thinking.jsonl')

  test.each(['', '91cfbb94-0000-4000-8000-000000000000'])(
    'is kept with the signature %j, and no advice to drop it',
    async (signature) => {
      const { at } = placed(UNSIGNED.replace('"signature":""', `"signature":"${signature}"`))
      expect(await reload(at)).toMatchObject({ thinking: { kept: 1, dropped: 0 }, warnings: [] })
    },
  )

  test('brings a warning where it is dropped, or where the session goes on with Claude', async () => {
    const { at, scratch, path } = placed(UNSIGNED)
    const about = async (request) => codesOf(await planReload(request)).filter((code) => code.startsWith('thinking'))
    expect(await about({ ...at, thinking: 'drop' })).toEqual(['thinking-wanted'])
    scratch.append(path, set({ model: 'claude-opus-4-6' }), turns(1, 1))
    expect(await about(at)).toEqual(['thinking-unsigned'])
  })
})

describe('usage', () => {
  test.each([
    ['none', undefined],
    ['zeros', { input_tokens: 0, output_tokens: 0 }],
    ['a placeholder', { input_tokens: 100, output_tokens: 7 }],
    ['nulls', { input_tokens: null, cache_read_input_tokens: null, output_tokens: 7 }],
  ])('of %s leaves the context to be estimated, and the gate still fires', async (_, usage) => {
    const source = session(set({ model: 'glm-4.7' }), turns(13, 10_000))
    const { scratch, at, path } = placed(source, (message) => Object.assign(message, { usage }))
    const { contextTokens, contextEstimated } = await status(at)
    expect([Math.round(contextTokens / 10_000), contextEstimated]).toEqual([16, true])
    expect(await new Agent(scratch, '101', { id: at.session, path }).hook('Stop')).toMatchObject({ decision: 'block' })
  })
})

test("a vendor's own tool, whose result is in a reply, and a call whose input is a list are kept as they are", async () => {
  const blocks = [
    { type: 'server_tool_use', id: 'call_1', name: 'webReader', input: {} },
    text('**Output:**'),
    { type: 'tool_result', tool_use_id: 'call_1', content: 'the page' },
    { ...call('list'), input: [{ command: 'a' }, { command: 'b' }] },
  ]
  const source = session(
    set({ model: 'glm-4.7' }),
    attachment({ type: 'date' }),
    prompt('go'),
    step(...blocks),
    reply('done'),
  )
  const report = await reload(placed(source).at)
  const replies = (rows) => rows.filter(({ type }) => type === 'assistant').map(({ message }) => message.content)
  expect([report.warnings, replies(rowsIn(report.session.path))]).toEqual([[], replies(source.rows)])
})
