// The same work, reloaded in each way that there is, and judged by what the real client then sends and does.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { clientProblem, newsOf, textOf, until } from '@forge/testkit'
import { describe, expect, test } from 'vitest'
import { says, tool } from './interactive.ts'
import { piloted, RELOADED, shell, untilFile } from './piloted.ts'
import { agentDoing, filler, groundwork, workingProject } from './working-state.ts'

const WAYS = {
  compaction: { autopilot: 'off', mode: 'in-place', command: '/compact', done: /Compacted/ },
  'in place': { autopilot: 'on', mode: 'in-place', command: '/compact', done: RELOADED },
  'new session': { autopilot: 'on', mode: 'new-session', command: '/forge:reload', done: RELOADED },
}

async function costOf(terminal, statusLog) {
  await terminal.shows(/❯\u00a0/)
  const reports = () => readFileSync(statusLog, 'utf8').match(/(?<="total_cost_usd":)[\d.]+/g) ?? []
  return Number((await until(() => existsSync(statusLog) && reports().length > 0 && reports())).at(-1))
}

/** Rewinds to the first prompt with its code, if the client offers that, and says whether the file it made is gone. */
async function rewindsCode(terminal, scratch) {
  await terminal.submit('/rewind')
  await terminal.shows(/Restore the code/)
  const menu = () => /Restore the code.*/s.exec(terminal.screen())[0]
  while (!/❯ THE FIRST PROMPT\n.*(made|files changed)/.test(menu())) {
    const before = menu()
    if (/conversation to the point before…\s+❯/.test(before)) return false
    terminal.press('Up')
    await until(() => menu() !== before, menu)
  }
  terminal.press('Enter')
  await terminal.shows(/❯ 1\. Restore code and conversation/)
  terminal.press('Enter')
  await terminal.shows(/❯\u00a0THE FIRST PROMPT/)
  return !existsSync(join(scratch.cwd, 'made.txt'))
}

/** Builds up the working state, cuts all of it out of the context, and sees what is left of each of ten things. */
async function keptBy(way) {
  const { autopilot, mode, command, done } = WAYS[way]
  const scratch = workingProject()
  const statusLog = join(scratch.home, 'status.log')
  scratch.write(
    '.claude/settings.json',
    JSON.stringify({ statusLine: { type: 'command', command: `cat >> '${statusLog}'` } }),
  )
  let agentId
  const agent = agentDoing([
    ...groundwork(scratch),
    [
      tool('Agent', { description: 'look', prompt: 'THE SUBTASK' }),
      tool('Bash', { command: untilFile('built'), run_in_background: true }),
    ],
    // A subagent's report that came after this turn would start the next one, before the goal is set.
    (request, repeat) => {
      agentId = /agentId: (\w+)/.exec(textOf(request))[1]
      if (textOf(request).includes('finding 1')) return says('set up', 20_000)
      repeat()
      return shell('sleep 0.5')
    },
    ...filler('working', 5),
    says('waiting for the build', 100_000),
    // After the reload.
    [tool('Write', { file_path: join(scratch.cwd, 'sub/read.txt'), content: 'overwritten' })],
    () => [tool('SendMessage', { to: agentId, summary: 'more', message: 'ONE MORE THING' })],
    shell('touch built; sleep 1.5'),
    says('is it done?', 20_000),
    says('it is now', 20_000),
  ])
  const { forge, claude } = await piloted(agent.replies, { scratch, config: `mode = "${mode}"\nretain = 3000` })
  await forge('autopilot', autopilot)
  scratch.write('CLAUDE.md', 'THE OLD ROOT RULE')
  const terminal = await claude()
  await terminal.submit('THE FIRST PROMPT')
  await terminal.shows(/set up.*✻ \S+ for /s)
  await terminal.submit('/goal THE GOAL')
  await terminal.shows(/waiting for the build.*✻ \S+ for /s)
  const costBefore = await costOf(terminal, statusLog)
  scratch.write('CLAUDE.md', 'THE NEW ROOT RULE')
  await terminal.submit(command)
  await terminal.shows(done)
  scratch.write('sub/read.txt', 'changed by someone else\n')
  const first = agent.steps.length
  await terminal.submit('go on')
  await terminal.shows(/it is now.*✻ \S+ for /s)

  const sent = textOf(agent.steps[first])
  const kept = {
    goal: agent.goalChecks.length > 0 && newsOf(agent.steps.at(-1)).includes('THE GOAL IS NOT MET'),
    skill: sent.includes('THE SKILL TEXT'),
    plan: sent.includes('THE PLAN TEXT'),
    runningShell: /until \[ -e built/.test(sent.replace(/## Ledger.*?\n\n##/s, '')),
    filesRead: /sub\/read\.txt" was read or changed/.test(sent),
    nestedInstructions: sent.includes('THE NESTED RULE'),
    earlierSubagent: agent.ofSubagent.some((request) => /finding 1.*ONE MORE THING/s.test(textOf(request))),
    cost: (await costOf(terminal, statusLog)) >= costBefore,
    overwriteGuard: readFileSync(join(scratch.cwd, 'sub/read.txt'), 'utf8') !== 'overwritten',
    rewindWithCode: await rewindsCode(terminal, scratch),
  }
  return { kept, sent }
}

describe.skipIf(clientProblem())('of the ten things that a compaction keeps', () => {
  test('a reload in place keeps each, and the latest turns as well', async () => {
    const [compacted, reloaded] = [await keptBy('compaction'), await keptBy('in place')]
    expect(Object.values(compacted.kept)).toEqual(Array(10).fill(true))
    expect(reloaded.kept).toEqual(compacted.kept)
    for (const { sent } of [compacted, reloaded])
      expect([sent.includes('THE NEW ROOT RULE'), sent.includes('THE OLD ROOT RULE')]).toEqual([true, false])
    expect([compacted.sent.includes('working 4'), reloaded.sent.includes('working 4')]).toEqual([false, true])
  })

  test('a new session rebuilds six, and names the others', async () => {
    const { kept, sent } = await keptBy('new session')
    expect(kept).toMatchObject({
      goal: true,
      skill: true,
      plan: true,
      runningShell: true,
      filesRead: true,
      nestedInstructions: true,
    })
    expect(sent).toMatch(/Not carried over: \/rewind.*subagents.*guard against overwriting.*cost/)
    expect(sent.trimEnd()).toMatch(/THE NEW ROOT RULE.*go on.*THE RED LINE$/s)
  })
})
