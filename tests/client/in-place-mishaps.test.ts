// Reloads in place where things go wrong or the person steps in. Each must end no worse than a compaction would.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { clientProblem, handoffText, Scratch, textOf, until } from '@forge/testkit'
import { describe, expect, test } from 'vitest'
import { count, PAST_COMPACTION, PAST_THE_GATE, says, tool } from './interactive.ts'
import { piloted, RELOADED, shell } from './piloted.ts'
import { filler, groundwork, workingProject } from './working-state.ts'

const never = () => new Promise(() => {})

/** Opens /rewind, and restores the conversation to the entry that is `back` places up the list. */
async function rewind(terminal, back) {
  await terminal.submit('/rewind')
  await terminal.shows(/Restore the code and\/or/)
  for (let moves = 0; moves < back; moves++) {
    const before = terminal.screen()
    terminal.press('Up')
    await until(() => terminal.screen() !== before)
  }
  terminal.press('Enter')
  await terminal.shows(/❯ 1\. Restore/)
  terminal.press('Enter')
}

describe.skipIf(clientProblem())('with autopilot on, Claude Code', () => {
  test('finishes a job whose prompt fills most of the window, with both ends of that prompt', async () => {
    const work = (_, index) => [tool('Bash', { command: `true ${index} ${'word '.repeat(4000)}` })]
    const { scratch, env, turns, reloads } = await piloted([...Array.from({ length: 12 }, work), says('finished')])
    const log = 'the request failed because the server was busy\n'.repeat(12_000)
    const run = await scratch.run(['claude', '-p', '--allowedTools', 'Bash'], {
      env: { ...env, CLAUDE_CODE_AUTO_COMPACT_WINDOW: '200000' },
      input: `THE TASK ${log} THE LAST WORDS`,
    })
    expect([run.stdout, await reloads()]).toMatchObject(['finished\n', [{ inPlace: true }]])
    expect(textOf(turns.at(-1))).toMatch(/THE TASK.*characters of this prompt were left out.*THE LAST WORDS/s)
  })

  test('keeps the rolling summary when the new one has collapsed and the second request fails', async () => {
    const refusals = Array(20).fill({ status: 400, error: 'overloaded' })
    const { turns, claude } = await piloted(
      [
        shell('true'),
        shell('true', PAST_COMPACTION),
        ...filler('more'),
        shell('true', PAST_COMPACTION),
        says('finished', 20_000),
      ],
      {
        handoffs: [
          says(handoffText('old', 'WEEKS OF WORK')),
          says(handoffText('THE NOTE', 'Same as before.')),
          ...refusals,
        ],
      },
    )
    const terminal = await claude()
    await terminal.submit('work')
    await terminal.shows(/previous\s+one\s+was\s+kept/)
    await terminal.shows(/finished/)
    expect(['WEEKS OF WORK', 'THE NOTE', 'Same as before'].map((part) => count(turns.at(-1), part))).toEqual([1, 1, 0])
  })

  test.each([
    ['at a pause', [says('answer', PAST_THE_GATE)]],
    ['in mid-turn', [shell('true', PAST_COMPACTION)]],
  ])('gives the keyboard back when Escape breaks off a reload %s', async (_, replies) => {
    const { turns, forks, claude, reloads } = await piloted(
      [shell('true'), ...replies, says('next answer', PAST_THE_GATE)],
      { handoffs: [never] },
    )
    const terminal = await claude()
    await terminal.submit('work')
    await terminal.shows(/writing the handoff…/)
    await until(() => forks[0])
    terminal.press('Escape')
    const screen = await terminal.shows(/k · autopilot$/m)
    expect([forks.length, screen]).toEqual([1, expect.not.stringMatching(/forge:|Not reloaded|❯\u00a0\/compact/)])
    await terminal.submit('THE NEXT PROMPT')
    await terminal.shows(/next answer/)
    expect(count(turns[2], 'THE NEXT PROMPT')).toBe(1)
    await terminal.shows(/\d reloads? · autopilot$/m)
    expect((await reloads())[0]).toMatchObject({ inPlace: true })
  })

  test.each(['a hook', 'a variable'])('moves to a new session where %s forbids compaction', async (cause) => {
    const scratch = new Scratch()
    const hooks = { PreCompact: [{ hooks: [{ type: 'command', command: 'echo NOT HERE >&2; exit 2' }] }] }
    if (cause === 'a hook') scratch.write('.claude/settings.local.json', JSON.stringify({ hooks }))
    const { env, claude, reloads } = await piloted([shell('true'), says('answer', 900_000)], { scratch })
    if (cause === 'a variable') env.DISABLE_COMPACT = '1'
    const terminal = await claude()
    await terminal.submit('work')
    await terminal.shows(/client\s+would\s+not\s+compact/)
    expect(await reloads()).toMatchObject([{ inPlace: false, note: 'NOTE 1' }])
  })

  test('questions a rewind to a copied prompt, and rewinds to its original with the code and the working state', async () => {
    const scratch = workingProject()
    const late = [tool('Write', { file_path: join(scratch.cwd, 'late.txt'), content: 'late' })]
    const { turns, claude } = await piloted(
      [
        ...groundwork(scratch),
        ...filler('early', 4),
        says('first answer', 20_000),
        late,
        says('second answer', PAST_THE_GATE),
        says('third answer', 20_000),
      ],
      { scratch, config: 'retain = 1000' },
    )
    const terminal = await claude()
    await terminal.submit('one')
    await terminal.shows(/first answer.*✻ \S+ for /s)
    await terminal.submit('two')
    await terminal.shows(RELOADED)
    // From the bottom: /compact, the copy of the prompt, the packet, and the original.
    await rewind(terminal, 2)
    await terminal.shows(/That prompt is a copy/)
    await rewind(terminal, 4)
    await terminal.shows(/❯\u00a0two/)
    terminal.press('Enter')
    await terminal.shows(/third answer/)
    const parts = ['THE SKILL TEXT', 'THE PLAN TEXT', 'THE NESTED RULE', 'THE RED LINE']
    const [first, again] = [turns.at(-3), turns.at(-1)].map((request) => parts.map((part) => count(request, part) > 0))
    // The context is as it was at that prompt, before any reload had brought the red lines.
    expect([first, again]).toEqual(Array(2).fill([true, true, true, false]))
    expect(existsSync(join(scratch.cwd, 'late.txt'))).toBe(false)
  })
})
