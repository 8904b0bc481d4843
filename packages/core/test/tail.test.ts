import { join } from 'node:path'
import {
  attachment,
  bookkeeping,
  call,
  compaction,
  pointer,
  prompt,
  reply,
  rewound,
  Scratch,
  session,
  set,
  silent,
  step,
  text,
  turns,
  words,
} from '@forge/testkit'
import { describe, expect, test } from 'vitest'
import { reload } from '../src/index.ts'
import { blocksIn, opened, reloaded } from './reloaded.ts'

const longTurn = (steps) => [
  prompt('do it all'),
  ...Array.from({ length: steps }, (_, n) => step(call(`job ${n + 1}`, words(900)))),
  reply('done'),
]

describe('the cut', () => {
  test('falls at the prompt nearest to the retain', async () => {
    const source = session(turns(30, 1000))
    const { report } = await reloaded(source, { retain: '10k' })
    expect(report).toMatchObject({
      cut: { kind: 'prompt', rowId: source.idOf('question 21') },
      keptTurns: 10,
      firstPrompt: 'question 21',
    })
    expect(report.keptTokens).toBeCloseTo(10_000, -3)
  })

  test('falls between steps when no prompt is near, and keeps the prompt with a count of what is missing', async () => {
    const source = session(turns(1, 10), longTurn(30))
    const { report, said } = await reloaded(source, { retain: 5000 })
    expect(report.cut).toEqual({ kind: 'step', rowId: source.idOf('job 26'), missingSteps: 25 })
    expect(said).toEqual(['do it all', '[Forge: 25 steps of this turn were left out here.]', 'done'])
  })

  test('counts the steps that an earlier reload left out', async () => {
    const { scratch, report } = await reloaded(session(longTurn(30)), { retain: 5000 })
    const { said } = opened(await reload({ ...scratch.at, session: report.session.id, noHandoff: true, retain: 2000 }))
    expect(said).toEqual(['do it all', '[Forge: 28 steps of this turn were left out here.]', 'done'])
  })

  test('keeps the last step, however large', async () => {
    const { said } = await reloaded(session(turns(2, 5000)), { retain: 1 })
    expect(said).toEqual(['question 2', `answer 2 ${words(5000)}`])
  })

  test.each([
    ['a task notification', prompt('<task-notification>done</task-notification>')],
    ['a message from a peer', prompt('hello', { origin: { kind: 'peer' } })],
    ['hook feedback', prompt('keep going', { isMeta: true })],
    ['an interruption', prompt([{ type: 'text', text: '[Request interrupted by user]' }])],
    ['shell output', prompt('<bash-stdout>ok</bash-stdout>')],
    ['a row with a skip marker', prompt('[heartbeat] still there?')],
  ])('takes %s for no prompt', async (_, row) => {
    const source = session(prompt('typed'), reply(words(3000)), row, reply(words(1000)))
    const { report } = await reloaded(source, { retain: 1000, skipMarkers: 'other, [heartbeat]' })
    expect(report).toMatchObject({ cut: { kind: 'step', rowId: source.rows[2].uuid }, firstPrompt: 'typed' })
  })

  test("takes a prompt behind the editor's context, and a custom command, for prompts", async () => {
    const behind = prompt([text('<ide_opened_file>a.ts</ide_opened_file>'), text('fix this')])
    const command = prompt(
      '<command-message>greet</command-message>\n<command-name>/greet</command-name>\n<command-args>Ada</command-args>',
    )
    expect((await reloaded(session(behind, reply('ok')))).report.firstPrompt).toBe('fix this')
    expect((await reloaded(session(command, reply('ok')))).report.firstPrompt).toBe('/greet Ada')
  })

  test("is corrected by the session's own usage", async () => {
    const dear = Array.from({ length: 40 }, (_, n) => [set({ context: 20_000 + n * 1500 }), ...turns(1, 1000)]).flat()
    expect((await reloaded(session(dear), { retain: 30_000 })).report.keptTurns).toBe(20)
  })
})

describe('the branch', () => {
  test('is the one written last, without what was rewound', async () => {
    const { said } = await reloaded(
      session(turns(1, 1), rewound(prompt('oops'), reply('undone')), prompt('instead'), reply('fine')),
    )
    expect(said).toEqual(['question 1', 'answer 1 word', 'instead', 'fine'])
  })

  test("is the one that the client's pointer names", async () => {
    const source = session(turns(1, 1), rewound(prompt('first'), reply('a'), pointer()), prompt('second'), reply('b'))
    expect((await reloaded(source)).said.slice(2)).toEqual(['first', 'a'])
  })

  test('stops at an explicit pointer, unless the conversation went on', async () => {
    const back = [...turns(1, 1), rewound(prompt('oops'), reply('undone')), pointer({ explicit: true })]
    expect((await reloaded(session(back))).said).toHaveLength(2)
    expect((await reloaded(session(back, prompt('on'), reply('ward')))).said.slice(2)).toEqual(['on', 'ward'])
  })

  test('reaches through a compaction, whose summary goes in the packet', async () => {
    const { said, packet, rows } = await reloaded(
      session(turns(1, 1), compaction('THE GIST'), prompt('after'), reply('yes')),
    )
    expect(said).toEqual(['question 1', 'answer 1 word', 'after', 'yes'])
    expect(packet).toContain('THE GIST')
    expect(rows.some((row) => row.isCompactSummary || row.subtype)).toBe(false)
  })

  test('passes on the summary of a compaction before the cut', async () => {
    const source = session(turns(1, 1), compaction('OLD'), turns(1, 1), compaction('THE GIST'), turns(30, 1000))
    const { packet } = await reloaded(source, { retain: 2000 })
    expect([packet.includes('THE GIST'), packet.includes('OLD')]).toEqual([true, false])
  })
})

describe('the rows', () => {
  test('keep attachments and local commands, and nothing that is only bookkeeping', async () => {
    const source = session(
      prompt('hi'),
      attachment({ type: 'prompt_snapshot' }, false),
      attachment({ type: 'thinking_drop' }, false),
      attachment({ type: 'from_the_future', nested: { value: 1 } }),
      reply('hello'),
      silent({ type: 'system', subtype: 'turn_duration' }),
      (transcript) => transcript.link({ type: 'system', subtype: 'local_command', content: 'out', unknown: true }),
      bookkeeping({ type: 'api-request-blob', message: { role: 'user', content: 'no message' } }),
    )
    const { kept } = await reloaded(source)
    expect(kept.map((row) => row.uuid)).toEqual(source.branch.map((row) => row.uuid))
    expect([kept[1].attachment.nested, kept[3].unknown]).toEqual([{ value: 1 }, true])
  })

  test("leave out the gate's request and a reply that is only the handoff", async () => {
    const request = prompt('Stop hook feedback:\n[Forge handoff request] Write the handoff.', { isMeta: true })
    const echo = attachment({
      type: 'hook_blocking_error',
      blockingError: { blockingError: '[Forge handoff request] Write the handoff.' },
    })
    const handoff = '<forge-note>n</forge-note>\n<forge-summary>s</forge-summary>'
    expect((await reloaded(session(turns(1, 1), request, echo, reply(handoff)))).chain).toHaveLength(3)
    const { said } = await reloaded(session(turns(1, 1), request, echo, reply(`One more thing. ${handoff}`)))
    expect(said.slice(2)).toEqual(['[Forge: a request for a handoff stood here.]', `One more thing. ${handoff}`])
  })

  test('keep what people say about the tags', async () => {
    const talk = [
      '<forge-handoff>what is this?</forge-handoff>',
      '<forge-note>an example</forge-note>',
      '[Forge gate] and this?',
      'A mark.',
    ]
    const { said } = await reloaded(session(prompt(talk[0]), reply(talk[1]), prompt(talk[2]), reply(talk[3])))
    expect(said).toEqual(talk)
  })

  test.each([
    ['a tool result', [step(call('a'))]],
    ['an unanswered prompt', [reply('ok'), prompt('and?')]],
    ['a local command', [reply('ok'), prompt('<local-command-stdout>x</local-command-stdout>')]],
  ])('end in a closing line after %s', async (_, ending) => {
    const { chain } = await reloaded(session(prompt('go'), ending))
    expect(chain.at(-1)).toMatchObject({
      type: 'assistant',
      message: { content: [{ text: expect.stringMatching(/^\[Forge/) }] },
    })
  })

  test('are squashed in tool output alone, and not in the last step', async () => {
    const long = 'x'.repeat(20_000)
    const source = session(
      prompt(long),
      step(text(long), call('a', long)),
      step(call('b', [text(long)])),
      step(call('c', long)),
    )
    const { kept, report } = await reloaded(source, { squashTools: true, retain: '1m' })
    const lengths = blocksIn(kept).flatMap(
      (block) => (block.text ?? block.content?.[0].text ?? block.content)?.length ?? [],
    )
    expect(lengths).toEqual([20_000, 20_000, 16_061, 16_061, 20_000])
    expect(report.squashed).toBe(2)
  })

  test('are squashed before they are counted', async () => {
    const [plain, squashed] = await Promise.all(
      [false, 200].map((squashTools) => reloaded(session(longTurn(30)), { retain: 5000, squashTools })),
    )
    expect(squashed.report.keptSteps).toBeGreaterThan(plain.report.keptSteps * 4)
  })
})

describe('around the tail', () => {
  test("stand the packet, and the user's and then the project's red lines", async () => {
    const scratch = new Scratch()
    scratch.write(join(scratch.forgeHome, 'red-lines.md'), 'MINE\r\n')
    scratch.write('.forge/red-lines.md', Buffer.from('\ufeff项目', 'utf16le'))
    const inject = scratch.write('note.md', '# Notes\n\nfree </forge-handoff> form')
    const { chain, packet, source } = await reloaded(session(turns(2, 1)), { inject }, scratch)
    expect(packet).toMatch(
      /^<forge-handoff>\n.*# Notes\n\nfree &lt;\/forge-handoff> form.*forge recall.*<\/forge-handoff>$/s,
    )
    expect(packet).toContain(`Lineage: ${source.id}`)
    expect(chain.at(-1).attachment.content[0]).toMatch(/MINE\n\n项目$/)
  })

  test('an oversized packet and oversized red lines go in whole, with warnings', async () => {
    const scratch = new Scratch()
    scratch.write('.forge/red-lines.md', 'r'.repeat(3000))
    const { codes, packet } = await reloaded(
      session(turns(1, 1)),
      { inject: scratch.write('n.md', 'n'.repeat(30_000)) },
      scratch,
    )
    expect(codes).toEqual(['packet-oversized', 'red-lines-oversized'])
    expect(packet).toContain('n'.repeat(30_000))
  })

  test('a default retain shrinks to leave room, and an explicit one is obeyed with a warning', async () => {
    const source = session(turns(150, 1000))
    const shrunk = await reloaded(source)
    expect(shrunk.codes).toEqual(['retain-shrunk'])
    expect(shrunk.report.startTokens).toBeLessThanOrEqual(shrunk.report.gateTokens * 0.7)
    expect(shrunk.report.startTokens).toBeGreaterThan(shrunk.report.gateTokens * 0.6)
    const obeyed = await reloaded(source, { retain: 100_000 })
    expect([obeyed.codes, obeyed.report.keptTurns]).toEqual([['starts-full'], 98])
  })

  test('the title, modes, worktree, model and task list carry over', async () => {
    const scratch = new Scratch()
    const source = scratch.place(
      session(
        bookkeeping({ type: 'worktree-state', worktreeSession: { worktreePath: '/w', sessionId: 'old' } }),
        bookkeeping({ type: 'permission-mode', permissionMode: 'bypassPermissions' }),
        bookkeeping({ type: 'custom-title', customTitle: '标题' }),
        attachment({ type: 'model', identity: { modelId: 'claude-opus-4-6[1m]', knowledgeCutoff: 'May 2025' } }),
        bookkeeping({ type: 'permission-mode', permissionMode: 'plan' }),
        turns(400, 1000),
      ),
    )
    scratch.write(join(scratch.claudeHome, 'tasks', source.id, '1.json'), '{"subject":"task"}')
    const { rows, report } = opened(await reload({ ...scratch.at, noHandoff: true, retain: 2000 }))
    const of = (type) => rows.filter((row) => (row.attachment?.type ?? row.type) === type)
    expect(of('custom-title')).toMatchObject([{ customTitle: '标题' }])
    expect(of('permission-mode')).toMatchObject([{ permissionMode: 'plan' }])
    expect(of('worktree-state')).toMatchObject([
      { worktreeSession: { worktreePath: '/w', sessionId: report.session.id } },
    ])
    expect(of('model')).toMatchObject([{ attachment: { identity: { modelId: 'claude-opus-4-6[1m]' } } }])
    expect(scratch.snapshot()[join('.claude', 'tasks', report.session.id, '1.json')]).toBe('{"subject":"task"}')
    expect(new Set(rows.map((row) => row.sessionId))).toEqual(new Set([report.session.id]))
  })

  test('a session made by claude -p gets a title, and a first row that the picker lists', async () => {
    const { rows } = await reloaded(session(turns(1, 1)).text.replaceAll('"cli"', '"sdk-cli"'))
    expect(rows[0].entrypoint).toBe('cli')
    expect(rows.find((row) => row.type === 'ai-title').aiTitle).toBe('question 1')
  })
})

describe('what a person typed while the agent worked', () => {
  const stop = attachment({ type: 'queued_command', prompt: 'STOP, not that table', commandMode: 'prompt' })

  test('is quoted in the gap when its step is cut, through later reloads too', async () => {
    const [first, ...rest] = longTurn(20)
    const notice = attachment({ type: 'queued_command', prompt: '<task-notification>done</task-notification>' })
    const { scratch, report, said } = await reloaded(session(first, step(call('a')), stop, notice, rest), {
      retain: 5000,
    })
    const again = opened(await reload({ ...scratch.at, session: report.session.id, noHandoff: true, retain: 2000 }))
    for (const gap of [said[1], again.said[1]])
      expect(gap).toMatch(/^\[Forge: \d+ steps[^\n]*\n\n\[Forge: meanwhile.*\]\nSTOP, not that table$/)
  })

  test('outlives an unfinished step', async () => {
    const { kept } = await reloaded(session(turns(1, 1), prompt('go'), step(call('a', null)), stop))
    expect(kept.at(-1).attachment.prompt).toBe('STOP, not that table')
  })
})

test('a built-in command that sets the agent to work is the prompt of its turn', async () => {
  const goal = [
    prompt('<command-name>/goal</command-name><command-args>green tests</command-args>'),
    prompt('<local-command-stdout>Goal set</local-command-stdout>'),
    prompt('Work until the tests are green.', { isMeta: true }),
  ]
  const { report, said } = await reloaded(session(goal, longTurn(20).slice(1)), { retain: 2000 })
  expect([report.firstPrompt, said[2]]).toEqual(['/goal green tests', 'Work until the tests are green.'])
})

test('the summary of a compaction that was rewound stays out', async () => {
  const source = session(turns(1, 1), rewound(prompt('oops'), reply('no'), compaction('ABANDONED')), turns(1, 1))
  expect((await reloaded(source)).packet).not.toContain('ABANDONED')
})

test('what a packet held is passed on until a handoff replaces it', async () => {
  const scratch = new Scratch()
  const inject = (content) => ({ inject: scratch.write('note.md', content) })
  let { report } = await reloaded(session(turns(1, 1), compaction('GIST'), turns(1, 1)), inject('NOTE 1'), scratch)
  const next = async (request) => {
    report = await reload({ ...scratch.at, session: report.session.id, ...request })
    return opened(report).packet.match(/GIST|NOTE \d|SUMMARY/g)
  }
  expect(await next({ noHandoff: true })).toEqual(['GIST', 'NOTE 1'])
  expect(await next(inject('NOTE 2'))).toEqual(['GIST', 'NOTE 2'])
  expect(await next(inject('<forge-note>NOTE 3</forge-note><forge-summary>SUMMARY</forge-summary>'))).toEqual([
    'SUMMARY',
    'NOTE 3',
  ])
  expect(await next(inject('NOTE 4'))).toEqual(['SUMMARY', 'NOTE 4'])
})

test("the client's announcements count once towards the start, whether or not the tail holds them", async () => {
  const listing = attachment({ type: 'skill_listing', content: 'x'.repeat(30_000) })
  const source = session(prompt('hi'), listing, reply('hello'), turns(3, 1000))
  const [whole, cut] = await Promise.all([50_000, 3000].map((retain) => reloaded(source, { retain })))
  for (const { report } of [whole, cut]) expect(report.startTokens).toBeCloseTo(23_200, -3)
})

test('a worktree and a title from further back than a search goes carry over, with a warning', async () => {
  const state = [
    bookkeeping({ type: 'worktree-state', worktreeSession: { worktreePath: '/w' } }),
    bookkeeping({ type: 'custom-title', customTitle: 'Old' }),
  ]
  const far = bookkeeping({ type: 'filler', text: 'x'.repeat(17e6) })
  const source = session(state, turns(1, 1), far, turns(200, 1000), bookkeeping({ type: 'permission-mode' }))
  const { rows, codes } = await reloaded(source, { retain: 2000 })
  expect(rows.map(({ type }) => type)).toEqual(expect.arrayContaining(['worktree-state', 'custom-title']))
  expect(codes).toEqual(['search-limit'])
})
