import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { clientProblem, newsOf, Scratch, textOf, until, words } from '@forge/testkit'
import { describe, expect, test } from 'vitest'
import { count, countInTail, PAST_THE_GATE, says, tool } from './interactive.ts'
import { piloted as pilotedInPlace, RELOADED, rollingHandoff, shell, untilFile } from './piloted.ts'

const piloted = (replies, options = {}) =>
  pilotedInPlace(replies, { ...options, config: `mode = "new-session"\n${options.config ?? ''}` })

describe.skipIf(clientProblem())('with autopilot in new-session mode, Claude Code', () => {
  test('works through three reloads with no key after the first prompt, one from the middle of a long turn', async () => {
    const steps = Array.from({ length: 8 }, (_, step) =>
      shell(`echo step ${step} ${words(2000)}`, 22_000 + step * 4100),
    )
    const { scratch, mock, turns, forks, claude, reloads } = await piloted(
      [
        shell(untilFile('built'), 20_000, { run_in_background: true }),
        says('the build is running', PAST_THE_GATE),
        // The shell's end starts this turn.
        ...steps,
        shell('sleep 0.3', PAST_THE_GATE),
        says('stopping at step 8', PAST_THE_GATE + 100),
        // And Forge this one.
        shell(untilFile('tested'), 25_000, { run_in_background: true }),
        says('the tests are running', PAST_THE_GATE),
        says('all done', 26_000),
      ],
      { config: 'retain = 20000' },
    )
    const terminal = await claude()
    await terminal.submit('build it and test it')
    await terminal.shows(/1 reload · autopilot$/m)
    expect([turns.length, terminal.screen()]).toEqual([2, expect.not.stringMatching(/NOTE|hook/)])
    scratch.write('built', '')
    await terminal.shows(/3 reloads · autopilot$/m)
    scratch.write('tested', '')
    await terminal.shows(/all done/)

    expect(newsOf(turns[11])).toContain('[Forge gate]')
    expect(turns.map((request) => newsOf(request).includes('Carry on'))).toEqual(turns.map((_, index) => index === 12))
    expect(mock.requests.some(({ kind }) => kind === 'compact')).toBe(false)
    expect(forks).toHaveLength(3)
    for (const [index, request] of turns.entries()) {
      const made = [2, 12, 14].filter((first) => index >= first).length
      if (made === 0) continue
      const summary = `SUMMARY:${' s1 s2 s3'.slice(0, 3 * made)}\n`
      const once = ['<forge-handoff>', 'SUMMARY:', summary, `NOTE ${made}`, 'THE RED LINE', 'build it and test it']
      expect(once.map((part) => count(request, part))).toEqual(once.map(() => 1))
      expect(count(request, 'handoff request')).toBe(0)
    }
    // A fork sees the source as it was last sent, so its last replies and results are what the next session must send.
    const blocks = ({ messages }) =>
      messages.flatMap(({ role, content }) =>
        content.filter(({ type }) => role === 'assistant' || type === 'tool_result'),
      )
    for (const [reload, first] of [2, 12, 14].entries()) {
      const kept = blocks(turns[first])
      expect(kept.length).toBeGreaterThan(2)
      expect(kept).toEqual(blocks(forks[reload]).slice(-kept.length))
    }
    expect(countInTail(turns[12], 'step 0')).toBe(0)
    expect(await reloads()).toMatchObject(Array(3).fill({ trigger: 'auto', retain: 20_000 }))
  })

  test('does not switch while the person types, and keeps the draft with its paste', async () => {
    const { turns, forks, claude, reloads } = await piloted([says('answer', PAST_THE_GATE)], {
      handoffs: [
        async (request) => {
          terminal.press('-l', 'my draft ')
          await terminal.shows(/my draft/)
          return rollingHandoff(request)
        },
      ],
    })
    const terminal = await claude()
    await terminal.submit('question')
    await terminal.shows(/my draft/)
    for (const key of '还在打字0123456789') {
      terminal.press('-l', key)
      await terminal.shows(new RegExp(`my draft .*${key}`))
      expect(await reloads()).toEqual([])
    }
    terminal.paste('a\nb\nc\nd\nTHE PASTE')
    await terminal.shows(RELOADED)
    terminal.press('Enter')
    await until(() => turns.length === 2)
    expect(textOf(turns[1])).toMatch(/NOTE 1.*my draft 还在打字0123456789.*THE PASTE/s)
    expect(forks).toHaveLength(1)
  })

  test('keeps two agents in one project in lineages of their own', async () => {
    const echo = (request) => says(`answer of ${/agent \w+/.exec(textOf(request))}`, PAST_THE_GATE)
    const { forge, claude, reloads, scratch } = await piloted(Array(4).fill(echo))
    const terminals = { one: await claude(), two: await claude() }
    for (const round of [/1 reload ·/, /2 reloads ·/]) {
      for (const [name, terminal] of Object.entries(terminals)) await terminal.submit(`agent ${name}`)
      for (const terminal of Object.values(terminals)) await terminal.shows(round)
    }
    const newest = (await forge('sessions', '--json')).json.sessions.filter(({ successor }) => !successor)
    const names = newest.map(({ path }) => [...new Set(readFileSync(path, 'utf8').match(/agent (one|two)/g))])
    expect(names.sort()).toEqual([['agent one'], ['agent two']])
    for (const { id } of newest)
      expect(await reloads(id)).toMatchObject([{ summary: 'SUMMARY: s1' }, { summary: 'SUMMARY: s1 s2' }])
    expect(readdirSync(join(scratch.forgeHome, 'archive'))).toHaveLength(2)
  })

  test('waits for a subagent, and names the scheduled job that the switch ends', async () => {
    let release
    const held = new Promise((resolve) => (release = resolve))
    const main = [
      [
        tool('CronCreate', { cron: '0 9 1 1 *', prompt: 'THE JOB', recurring: true }),
        tool('Agent', { description: 'd', prompt: 'SUBTASK', run_in_background: true }),
      ],
      says('started', PAST_THE_GATE),
      says('heard back', PAST_THE_GATE),
    ]
    const either = (request) =>
      textOf({ messages: request.messages.slice(0, 1) }).includes('SUBTASK')
        ? held
        : (main.shift() ?? says('ok', 20_000))
    const { turns, forks, claude } = await piloted(Array(9).fill(either))
    const terminal = await claude()
    await terminal.submit('delegate')
    await terminal.shows(/waiting for a pause/)
    expect(forks).toEqual([])
    release(says('THE FINDING'))
    await terminal.shows(/1 scheduled job has ended/)
    await terminal.submit('and?')
    await terminal.shows(/● ok/)
    expect(textOf(turns.at(-1))).toMatch(
      /Scheduled jobs.*0 9 1 1 \* \(recurring\): "THE JOB".*THE FINDING.*heard back/s,
    )
    expect(forks).toHaveLength(1)
  })

  test('carries over permission mode, model, worktree and task list', async () => {
    const scratch = new Scratch()
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.invalid', ...args], scratch.at)
    git('init', '--quiet')
    git('commit', '--quiet', '--allow-empty', '--message=start')
    const replies = [[tool('TaskCreate', { subject: 'THE TASK', description: 'd' })], says('planned', 900_000)]
    const { turns, claude } = await piloted([...replies, [tool('TaskList', {}), tool('Bash', { command: 'pwd' })]], {
      scratch,
    })
    const terminal = await claude('-w', 'fix', '--model', 'claude-opus-4-6[1m]')
    terminal.press('BTab')
    await terminal.shows(/accept edits on/)
    await terminal.submit('plan')
    await terminal.shows(RELOADED)
    await terminal.submit('where are we?')
    expect(await terminal.shows(/● ok/)).toMatch(/accept edits on/)
    expect([turns[3].body.model, turns[3].betas]).toEqual(['claude-opus-4-6', expect.stringContaining('context-1m')])
    expect(newsOf(turns[3])).toContain('THE TASK')
    expect(newsOf(turns[3])).toContain(join(scratch.cwd, '.claude', 'worktrees', 'fix'))
  })

  test('gets a handoff before a compaction that comes all the same, and then brings the turns back', async () => {
    const { mock, turns, forks, claude } = await piloted([
      shell('echo BEFORE', 20_000),
      shell('sleep 0.3', 380_000),
      says('after it', 21_000),
    ])
    const terminal = await claude()
    await terminal.submit('THE PROMPT')
    await terminal.shows(RELOADED)
    // The notice to stop outlives the compaction, so the agent is told to carry on.
    await until(() => turns.length === 4)
    expect(textOf(turns[2])).toMatch(/Mock summary.*\[Forge gate\]/s)
    expect(mock.requests.findIndex(({ kind }) => kind === 'compact')).toBe(mock.requests.indexOf(forks[0]) + 1)
    expect(textOf(turns[3])).toMatch(/NOTE 1.*THE PROMPT.*BEFORE.*after it.*Carry on/s)
    expect([forks.length, count(turns[3], 'Mock summary')]).toEqual([1, 0])
  })

  test('goes on when the fork fails, is told why, and tries again at the next turn', async () => {
    const { turns, claude, reloads } = await piloted(
      [shell('sleep 0.3', PAST_THE_GATE), says('stopped', PAST_THE_GATE), says('finished', PAST_THE_GATE)],
      {
        handoffs: [
          { status: 400, error: 'Your credit balance is too low to access the API.' },
          async (request) => {
            await terminal.shows(/Not reloaded. The request for a handoff failed \(api-error, 400/)
            return rollingHandoff(request)
          },
        ],
      },
    )
    const terminal = await claude()
    await terminal.submit('work')
    await terminal.shows(RELOADED)
    expect(turns.map((request) => newsOf(request).includes('Carry on'))).toEqual([false, false, true])
    expect(await reloads()).toHaveLength(1)
  })

  test('takes its successor back when another mod vetoes the switch, and stops after three tries', async () => {
    const { scratch, forks, forge, claude, reloads } = await piloted(Array(3).fill(says('answer', PAST_THE_GATE)))
    scratch.write('veto/.claude-plugin/plugin.json', '{"name":"veto"}')
    scratch.write('veto/hooks/hooks.json', '{"modules":["./mod.js"]}')
    scratch.write(
      'veto/hooks/mod.js',
      "export const register = (on) => { on('session.load', () => ({ skip: 'on hold' })) }",
    )
    const terminal = await claude('--plugin-dir', 'veto')
    for (const outcome of [/on hold.*failure 1 of 3/s, /failure 2 of 3/, /autopilot stopped$/m]) {
      await terminal.submit('question')
      await terminal.shows(outcome)
    }
    expect([await reloads(), forks.length, (await forge('sessions', '--json')).json.sessions.length]).toEqual([
      [],
      1,
      1,
    ])
    expect((await forge('autopilot')).stdout).toMatch(/Stopped.*failed 3 times/)
  })

  test('lets a turn end that a goal holds, and tells the agent where its shell was', async () => {
    const work = [shell('mkdir sub && cd sub'), says('not yet', PAST_THE_GATE), says('still not')]
    const done = () => work.length === 0
    const either = (request) =>
      request.body.tools?.length
        ? (work.shift() ?? says('ok'))
        : says(JSON.stringify({ ok: done(), reason: 'they fail' }))
    const { mock, turns, claude } = await piloted(Array(9).fill(either))
    const terminal = await claude()
    await terminal.submit('/goal all tests pass')
    await terminal.shows(/still not/)
    const resumed = turns.find((request) => count(request, '<forge-handoff>') === 1)
    expect(newsOf(resumed)).toMatch(/Carry on.*Your shell was in .*sub/)
    expect(mock.requests.some(({ kind }) => kind === 'compact')).toBe(false)
  })

  test('does not undo a rewind that the file does not hold yet', async () => {
    let release
    const held = new Promise((resolve) => (release = resolve))
    const { claude, reloads } = await piloted([says('GOOD', 20_000), says('BAD', PAST_THE_GATE)], {
      handoffs: [(request) => held.then(() => rollingHandoff(request))],
    })
    const terminal = await claude()
    for (const [line, answer] of [
      ['one', /GOOD/],
      ['two', /writing the handoff/],
      ['/rewind', /Restore the code|Rewind/],
    ]) {
      await terminal.submit(line)
      await terminal.shows(answer)
    }
    for (const [key, screen] of [
      ['Up', /❯ two\n +No code/],
      ['Enter', /Restore conversation/],
      ['Enter', /❯\u00a0two/],
      ['C-u', /❯\u00a0$/m],
    ]) {
      terminal.press(key)
      await terminal.shows(screen)
    }
    release()
    await terminal.shows(/320k · autopilot$/m)
    await terminal.submit('/forge:reload')
    await terminal.shows(/send a message first|under way/)
    expect([await reloads(), terminal.screen().includes('BAD')]).toEqual([[], false])
  })

  test('says once that the config is broken', async () => {
    const { scratch, claude } = await piloted([shell('sleep 0.5')])
    const terminal = await claude()
    scratch.write(join(scratch.forgeHome, 'config.toml'), '[autopilot]\nretain = 45k')
    await terminal.submit('question')
    await terminal.shows(/config.toml, line 2/)
  })

  test('goes by the compaction point that the client reports', async () => {
    const { forge, claude } = await piloted([says('answer', 20_000)])
    const terminal = await claude('--settings', '{"autoCompactWindow":150000}')
    await terminal.submit('question')
    await terminal.shows(/Forge 20k\/77k/)
    expect((await forge('status', '--json')).json).toMatchObject({
      windowSource: 'runtime',
      compactionTokens: 117_000,
      gateTokens: 77_000,
    })
  })
})

describe.skipIf(clientProblem())('with autopilot off', () => {
  test("the commands answer with no model turn, and the gauge stands beside the user's status line", async () => {
    const { scratch, turns, forks, forge, claude, reloads } = await piloted([says('answer', 50_000)])
    const command = `printf 'MINE '; '${process.execPath}' '${Scratch.cli}' statusline`
    scratch.write('.claude/settings.json', JSON.stringify({ statusLine: { type: 'command', command } }))
    await forge('autopilot', 'off')
    const terminal = await claude()
    for (const [line, answer] of [
      ['/forge:reload', /no conversation in this session yet/],
      ['question', /● answer/],
      ['/forge:status', /Gate point +320,000/],
      ['/forge:reload 9kk', /retain must be a whole number/],
      ['/forge:handoff now', /Handoff saved/],
      ['/forge:handoff', /NOTE 1/],
      ['/forge:reload 9k', RELOADED],
      ['next', /MINE Forge 20k\/320k · 1 reload/],
    ]) {
      await terminal.submit(line)
      await terminal.shows(answer)
    }
    await until(() => terminal.screen().match(/Forge 20k\/320k · 1 reload/g).length === 2)
    expect([turns.length, forks.length, count(turns[1], 'Gate point'), count(turns[1], 'moved to a new')]).toEqual([
      2, 1, 0, 0,
    ])
    expect(await reloads()).toMatchObject([{ trigger: 'manual', retain: 9000 }])
  })

  test('/forge:reload works in a process that has only just resumed, and so has nothing to fork', async () => {
    const { forge, claude, reloads } = await piloted([says('answer', 50_000)])
    await forge('autopilot', 'off')
    const first = await claude()
    await first.submit('question')
    await first.shows(/● answer/)
    await first.submit('/exit')
    await until(() => first.hasEnded())
    const second = await claude('--continue')
    await second.submit('/forge:reload')
    await second.shows(RELOADED)
    expect(await reloads()).toMatchObject([{ note: 'NOTE 1' }])
  })
})
