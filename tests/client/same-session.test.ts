import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { clientProblem, runClaude, Scratch, until } from '@forge/testkit'
import { describe, expect, test } from 'vitest'
import { says, scripted, tool } from './interactive.ts'

describe.skipIf(clientProblem())('to a fresh Claude Code, the new session is the same session', () => {
  test('in its permission mode, worktree, 1M window and title', async () => {
    const scratch = new Scratch()
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.invalid', ...args], scratch.at)
    git('init', '--quiet')
    git('commit', '--quiet', '--allow-empty', '--message=start')
    const replies = [says('answer one'), says('answer two'), [tool('Bash', { command: 'pwd' })], says('answer three')]
    const { mock, open } = await scripted(scratch, replies)

    const first = open(
      'claude',
      '-w',
      'fix',
      '-n',
      'My title',
      '--model',
      'claude-opus-4-6[1m]',
      '--permission-mode',
      'acceptEdits',
    )
    for (const word of ['one', 'two']) {
      await first.submit(`question ${word}`)
      await first.shows(new RegExp(`answer ${word}`))
    }
    await until(() =>
      Object.values(scratch.snapshot(join(scratch.claudeHome, 'projects'))).some((content) =>
        content.includes('"text":"answer two"'),
      ),
    )
    await first.close()

    const second = open(process.execPath, Scratch.cli, 'reload', '--no-handoff', '--retain', '1', '--resume')
    await second.submit('where are we?')
    const screen = await second.shows(/answer three/)
    expect(screen).toMatch(/accept edits on/)
    expect(screen).toMatch(/My title/)
    const { messages, betas, body } = mock.main().at(-1)
    expect(JSON.stringify(messages)).not.toContain('answer one')
    expect([body.model, betas]).toEqual(['claude-opus-4-6', expect.stringContaining('context-1m')])
    expect(messages.at(-1).content[0].content.split('\n')[0]).toBe(join(scratch.cwd, '.claude', 'worktrees', 'fix'))
  })

  test('in its task list, and in the picker although a headless run made its source', async () => {
    const scratch = new Scratch()
    const args = ['--model', 'claude-opus-4-6']
    await runClaude(scratch, {
      args,
      turns: ['plan the launch'],
      replies: [[tool('TaskCreate', { subject: 'THE TASK', description: 'd' })]],
    })
    const { json } = await scratch.forge('reload', '--no-handoff', '--retain', '1', '--json')

    const picker = (await scripted(scratch, [])).open('claude', '--resume')
    await picker.shows(/plan the launch/)

    const { main } = await runClaude(scratch, {
      args: ['--resume', json.session.id],
      turns: ['list'],
      replies: [[tool('TaskList', {})]],
    })
    expect(JSON.stringify(main[1].messages.at(-1))).toContain('THE TASK')
  })
})
