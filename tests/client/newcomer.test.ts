import { mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { clientProblem, handoffText, ROOT, Scratch, textOf } from '@forge/testkit'
import { describe, expect, test } from 'vitest'
import { PAST_THE_GATE, says, scripted } from './interactive.ts'

describe.skipIf(clientProblem())('a newcomer', () => {
  test("answers forge init's questions, sees the changes first, and has a Claude Code with autopilot", async () => {
    const scratch = new Scratch('my 项目')
    const { open, claude } = await scripted(scratch, [])
    const terminal = open(process.execPath, Scratch.cli, 'init')
    const answer = async (question, ...keys) => {
      await terminal.shows(question)
      terminal.press(...keys, 'Enter')
    }
    await answer(/conversations mostly/, 'Down')
    await answer(/Turn autopilot on/)
    await answer(/A red line/, '不要 push')
    await answer(/Another/)
    expect(await terminal.shows(/Make these changes/)).toMatch(
      /hook and the plugin.*summary_budget = 30000.*不要 push.*Autopilot on/s,
    )
    expect(Object.keys(scratch.snapshot(scratch.claudeHome))).toEqual(['.claude.json'])
    terminal.press('Enter')
    await terminal.shows(/Forge is ready/)
    await claude().shows(/Forge \d+k\/160k · autopilot/)
  })

  test('runs the example bot through a reload', async () => {
    const scratch = new Scratch()
    const replies = [
      says('one', PAST_THE_GATE),
      says(handoffText('THE NOTE', 'THE SUMMARY'), PAST_THE_GATE),
      says('two'),
    ]
    const { env, mock } = await scripted(scratch, replies)
    mkdirSync(join(scratch.cwd, 'node_modules/@forge'), { recursive: true })
    symlinkSync(join(ROOT, 'packages/core'), join(scratch.cwd, 'node_modules/@forge/core'))
    const bot = scratch.write('bot.mjs', readFileSync(join(ROOT, 'examples/bot.mjs')))

    expect(await scratch.run([process.execPath, bot], { env, input: 'first\nsecond\n' })).toMatchObject({
      code: 0,
      stdout: 'one\ntwo\n',
    })
    expect(textOf(mock.main()[2])).toMatch(/<forge-handoff>.*THE SUMMARY.*first.*one.*second/s)
  })
})
