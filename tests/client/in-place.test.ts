import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import {
  clientProblem,
  handoffText,
  newsOf,
  runClaude,
  Scratch,
  standIn,
  text,
  textOf,
  thinking,
  until,
} from '@forge/testkit'
import { describe, expect, test } from 'vitest'
import { correctNote, count, PAST_COMPACTION, PAST_THE_GATE, says, tool } from './interactive.ts'
import { piloted, RELOADED, rollingHandoff, shell, untilFile } from './piloted.ts'
import { agentDoing, filler, groundwork, workingProject } from './working-state.ts'

const background = (name) => shell(untilFile(name), 20_000, { run_in_background: true })
const counts = (request, parts) => Object.fromEntries(parts.map((part) => [part, count(request, part)]))
const eachOnce = (parts) => Object.fromEntries(parts.map((part) => [part, 1]))
const exchanges = ({ messages }) =>
  messages.flatMap(({ role, content }) => content.filter(({ type }) => role === 'assistant' || type === 'tool_result'))

describe.skipIf(clientProblem())('with autopilot on, Claude Code', () => {
  test('works under a goal through three reloads in place, one in mid-turn, with no key after the first prompt', async () => {
    const scratch = workingProject()
    const agent = agentDoing([
      ...groundwork(scratch),
      background('built'),
      ...filler('building'),
      says('the build is running', PAST_THE_GATE),
      // The shell's end starts this turn.
      ...filler('fixing'),
      {
        content: [
          thinking(),
          text('two at once'),
          tool('Bash', { command: 'echo A' }),
          tool('Bash', { command: 'echo B' }),
        ],
        context: PAST_COMPACTION,
      },
      says('not there yet', 21_000),
      // The goal keeps the turn going.
      background('tested'),
      ...filler('testing'),
      says('the tests are running', PAST_THE_GATE),
      says('all done', 22_000),
    ])
    const { mock, forks, forge, claude, reloads } = await piloted(agent.replies, { scratch, config: 'retain = 8000' })
    const terminal = await claude()
    await terminal.submit('/goal ALL TESTS PASS')
    await terminal.shows(/1 reload · autopilot$/m)
    scratch.write('built', '')
    await terminal.shows(/3 reloads · autopilot$/m)
    scratch.write('tested', '')
    await terminal.shows(/all done.*Goal achieved/s)

    const { steps, goalChecks } = agent
    const firsts = [1, 2, 3].map((number) => steps.find((request) => count(request, `NOTE ${number}`) > 0))
    for (const [index, request] of firsts.entries()) {
      const parts = [
        '<forge-handoff>',
        `SUMMARY:${' s1 s2 s3'.slice(0, 3 * index + 3)}\n`,
        'THE RED LINE',
        'THE SKILL TEXT',
        'THE PLAN TEXT',
        'THE NESTED RULE',
        '<command-args>ALL TESTS PASS',
      ]
      expect(counts(request, parts)).toEqual(eachOnce(parts))
      expect(textOf(request).trimEnd()).toMatch(/THE RED LINE$/)
    }
    expect(steps.indexOf(firsts[1])).toBe(15)
    expect(
      exchanges(firsts[1])
        .slice(-5)
        .map((block) => block.text ?? block.input?.command ?? block.content)
        .sort(),
    ).toEqual(['A', 'B', 'echo A', 'echo B', 'two at once'])
    // The step before a reload in mid-turn, and all that was kept before it, is sent just as it was.
    const kept = exchanges(firsts[1]).slice(0, -5)
    expect([kept.length > 0, kept]).toEqual([true, exchanges(steps[14]).slice(-kept.length)])
    expect([newsOf(firsts[0]), newsOf(firsts[2])]).toEqual([
      expect.stringContaining(untilFile('built')),
      expect.stringContaining(untilFile('tested')),
    ])
    expect(
      steps.filter((request) => /\[Forge gate|Carry on|handoff request|being continued/.test(textOf(request))),
    ).toEqual([])
    expect([goalChecks.length, forks.length, mock.requests.filter(({ kind }) => kind === 'compact')]).toEqual([
      2,
      3,
      forks,
    ])

    const { session } = (await forge('status', '--json')).json
    expect(readdirSync(scratch.sessionsFolder()).filter((name) => name.endsWith('.jsonl'))).toEqual([
      `${session.id}.jsonl`,
    ])
    expect(await reloads()).toMatchObject(
      [1, 2, 3].map((number) => ({
        inPlace: true,
        from: session.id,
        to: session.id,
        trigger: 'auto',
        note: `NOTE ${number}`,
      })),
    )
    expect((await forge('recall', 'two at once', '--json')).json.hits).toHaveLength(1)

    // What the client wrote, both it and Forge can read again.
    await terminal.close()
    const resumed = (await runClaude(scratch, { args: ['--resume', session.id], turns: ['and now?'] })).main[0]
    expect(counts(resumed, ['<forge-handoff>', 'NOTE 3', 'testing 2', 'all done'])).toMatchObject({
      '<forge-handoff>': 1,
      'NOTE 3': 1,
      'all done': 1,
    })
    const { json } = await forge('reload', '--no-handoff', '--json')
    const moved = (await runClaude(scratch, { args: ['--resume', json.session.id], turns: ['and now?'] })).main[0]
    const said = [
      '<forge-handoff>',
      'THE RED LINE',
      '<command-args>ALL TESTS PASS',
      'the build is running',
      'two at once',
      'echo testing 2',
      'all done',
    ]
    expect([json.warnings, counts(moved, said)]).toEqual([[], eachOnce(said)])
  })

  test('reloads in place on /compact and /forge:reload, whose words steer the handoff, with one packet and one set of red lines', async () => {
    const { turns, forks, claude, reloads } = await piloted([
      says('first answer', 20_000),
      says('second answer', 20_000),
    ])
    const terminal = await claude()
    for (const [line, answer] of [
      ['one', /first answer/],
      ['/compact mind THE SCHEMA', /1 reload · autopilot$/m],
      ['two', /second answer/],
      ['/forge:reload 9k mind THE TESTS', /2 reloads · autopilot$/m],
      ['three', /● ok/],
    ]) {
      await terminal.submit(line)
      await terminal.shows(answer)
    }
    expect(forks.map(newsOf)).toEqual([
      expect.stringMatching(/asks this of the handoff:\s+mind THE SCHEMA/),
      expect.stringMatching(/asks this of the handoff:\s+mind THE TESTS/),
    ])
    const parts = ['<forge-handoff>', 'NOTE 2', 'THE RED LINE', 'first answer', 'second answer']
    expect(counts(turns[2], parts)).toEqual(eachOnce(parts))
    expect(textOf(turns[2]).trimEnd()).toMatch(/three.*THE RED LINE$/s)
    expect(await reloads()).toMatchObject([
      { inPlace: true, trigger: 'manual' },
      { inPlace: true, trigger: 'manual', retain: 9000 },
    ])
  })

  test('asks a second time for an answer with no handoff, and after two lets the compaction stand and says why', async () => {
    const long = shell('true', PAST_COMPACTION)
    const { turns, forks, claude, reloads } = await piloted(
      [shell('true'), long, ...filler('more'), long, says('finished', 20_000)],
      {
        handoffs: [says('A plain summary.'), rollingHandoff, says('ITS OWN SUMMARY'), says('no')],
      },
    )
    const terminal = await claude()
    await terminal.submit('work')
    await terminal.shows(/own compaction stands.*no complete <forge-note>/s)
    await terminal.shows(/finished/)
    expect(forks.map(({ kind }) => kind)).toEqual(['compact', 'main', 'compact', 'main'])
    const parts = ['NOTE 1', 'A plain summary', 'ITS OWN SUMMARY', 'THE RED LINE']
    expect([turns[2], turns[6]].map((request) => Object.values(counts(request, parts)))).toEqual([
      [1, 0, 0, 1],
      [0, 0, 1, 1],
    ])
    expect(await reloads()).toHaveLength(1)
  })

  test('lets the compaction stand when Forge breaks in the middle of it', async () => {
    const breaks = () => {
      scratch.write(join(scratch.forgeHome, 'config.toml'), '[autopilot')
      return says(handoffText('THE NOTE', 'THE SUMMARY'))
    }
    const { scratch, turns, forks, claude } = await piloted(
      [shell('true'), shell('true', PAST_COMPACTION), says('finished', 20_000)],
      { handoffs: [breaks] },
    )
    const terminal = await claude()
    await terminal.submit('work')
    await terminal.shows(/own compaction stands.*config.toml/s)
    await terminal.shows(/finished/)
    expect([forks.length, counts(turns[2], ['being continued', 'THE NOTE', 'THE RED LINE'])]).toEqual([
      1,
      eachOnce(['being continued', 'THE NOTE', 'THE RED LINE']),
    ])
  })

  test('keeps a draft, a scheduled job and the folder of the shell, and gives an edited handoff with the next prompt', async () => {
    const typing = async (request) => {
      terminal.press('-l', 'my draft')
      await terminal.shows(/my draft/)
      return rollingHandoff(request)
    }
    const job = tool('CronCreate', { cron: '0 9 1 1 *', prompt: 'THE JOB', recurring: true })
    const { scratch, turns, claude } = await piloted(
      [
        [job, tool('Bash', { command: 'mkdir sub && cd sub' })],
        says('answer', PAST_THE_GATE),
        [tool('CronList', {}), tool('Bash', { command: 'pwd' })],
      ],
      { handoffs: [typing] },
    )
    const terminal = await claude()
    await terminal.submit('question')
    await terminal.shows(RELOADED)
    expect(await correctNote(scratch)).toMatchObject({ code: 0 })
    await terminal.shows(/❯\u00a0my draft/)
    terminal.press('Enter')
    await terminal.shows(/● ok/)
    expect(newsOf(turns[2])).toMatch(/my draft.*user has edited your handoff.*THE CORRECTED NOTE/s)
    expect([newsOf(turns[3]).includes('THE JOB'), newsOf(turns[3]).includes(join(scratch.cwd, 'sub'))]).toEqual([
      true,
      true,
    ])
    await terminal.submit('again')
    expect(count(await until(() => turns[4]), 'THE CORRECTED NOTE')).toBe(1)
  })

  test('rolls over to a new session when the file is large, but not under a goal', async () => {
    const scratch = new Scratch()
    const bulky = Array.from({ length: 8 }, () => shell(`true ${'word '.repeat(15_000)}`))
    const agent = agentDoing([background('built'), ...bulky, says('waiting', PAST_THE_GATE), says('done', 20_000)])
    const { claude, reloads } = await piloted(agent.replies, { scratch, config: 'rollover_megabytes = 1' })
    const terminal = await claude()
    await terminal.submit('/goal it is built')
    await terminal.shows(/1 reload · autopilot$/m)
    scratch.write('built', '')
    await terminal.shows(/2 reloads · autopilot$/m)
    expect(await reloads()).toMatchObject([{ inPlace: true }, { inPlace: false, summary: 'SUMMARY: s1 s2' }])
  })

  test.each([
    ['a reload by hand', ['reload', '--no-handoff', '--retain', '2000']],
    ['/clear', undefined],
  ])('leaves out the packet that a session began with after %s', async (_, command) => {
    const { turns, forge, claude } = await piloted([
      ...filler('early'),
      says('paused', 20_000),
      says('answer', PAST_THE_GATE),
    ])
    let terminal = await claude()
    await terminal.submit('THE TASK')
    await terminal.shows(/paused.*✻ \S+ for /s)
    await terminal.submit('/forge:handoff now')
    await terminal.shows(/Handoff saved/)
    if (command) {
      await terminal.close()
      terminal = await claude('--resume', (await forge(...command, '--json')).json.session.id)
      expect(await terminal.shows(/paused/)).not.toContain('forge-handoff')
    } else {
      await terminal.submit('/clear')
      await terminal.shows(/goes on from the handoff/)
    }
    await terminal.submit('go on')
    await terminal.shows(/2 reloads · autopilot$/m)
    await terminal.submit('and now?')
    const parts = ['<forge-handoff>', 'THE RED LINE']
    const request = await until(() => turns[5])
    expect(counts(request, parts)).toEqual(eachOnce(parts))
    expect(count(request, 'steps of this turn were left out')).toBe(command ? 1 : 0)
  })

  test('keeps the working state when the client itself would keep no step', async () => {
    const { turns, claude } = await piloted([says('the only reply', PAST_THE_GATE), says('more', PAST_THE_GATE)])
    const terminal = await claude()
    for (const [line, answer] of [
      ['one', /1 reload · autopilot$/m],
      ['two', /2 reloads · autopilot$/m],
      ['three', /● ok/],
    ]) {
      await terminal.submit(line)
      await terminal.shows(answer)
    }
    const parts = ['<forge-handoff>', 'the only reply', 'THE RED LINE']
    expect([turns[1], turns[2]].map((request) => counts(request, parts))).toEqual([eachOnce(parts), eachOnce(parts)])
    expect(counts(turns[2], ['NOTE 1', 'NOTE 2'])).toEqual({ 'NOTE 1': 0, 'NOTE 2': 1 })
  })

  test('starts no process of Forge for a tool call, and still runs the hooks of others', async () => {
    const scratch = new Scratch()
    const started = scratch.write('started.log', '')
    const spy = scratch.write(
      'spy.cjs',
      `require('fs').appendFileSync(${JSON.stringify(started)}, process.argv[1] + '\\n')`,
    )
    const hooks = { PostToolUse: [{ hooks: [{ type: 'command', command: 'echo >> others.log' }] }] }
    scratch.write('.claude/settings.local.json', JSON.stringify({ hooks }))
    const logs = []
    const counting = (command) => () => {
      logs.push(readFileSync(started, 'utf8'))
      return shell(command)
    }
    // The first call outlasts what the start of a turn sets off.
    const { env, claude } = await piloted(
      [counting('sleep 2'), ...Array(5).fill(counting('true')), says('finished', 20_000)],
      { scratch },
    )
    standIn(scratch, 'forge-hook', `exec node '${Scratch.hook}' "$@"`)
    env.NODE_OPTIONS = `--require ${spy}`
    const terminal = await claude()
    await terminal.submit('work')
    await terminal.shows(/finished/)
    expect([
      logs[1].includes('forge-hook'),
      logs[5],
      readFileSync(join(scratch.cwd, 'others.log'), 'utf8').length,
    ]).toEqual([true, logs[1], 6])
  })

  test('reloads a headless run in place when it compacts', async () => {
    const { scratch, env, turns, reloads } = await piloted([
      shell('echo FIRST'),
      shell('true', PAST_COMPACTION),
      says('finished', 20_000),
    ])
    const run = await scratch.run(['claude', '-p', '--allowedTools', 'Bash'], { env, input: 'THE PROMPT' })
    expect([run.stdout, textOf(turns[2])]).toEqual([
      'finished\n',
      expect.stringMatching(/NOTE 1.*THE PROMPT.*FIRST.*THE RED LINE/s),
    ])
    expect(await reloads()).toMatchObject([{ inPlace: true }])
  })
})
