import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { claudeEnvironment, clientProblem, runClaude, Scratch, textOf, until, words } from '@forge/testkit'
import { describe, expect, test } from 'vitest'
import { count, isRequest, says, scripted, tool } from './interactive.ts'
import { rollingHandoff } from './piloted.ts'

const tokensIn = ({ body }) => Math.ceil(JSON.stringify(body).length / 4)

/**
 * Claude Code with Forge just installed, on a model that holds `holds` tokens, refuses more with `error`, and works
 * through `steps` large steps in one turn without heeding any notice.
 */
async function working({ holds, error, steps, env, install = [] }) {
  const scratch = new Scratch()
  const seen = { steps: 0, refused: 0, requests: [] }
  const model = (answer) => (request) => {
    if (tokensIn(request) <= holds) return answer(request)
    seen.refused++
    return { status: 400, error }
  }
  const work = (request) => {
    if (isRequest(request)) return rollingHandoff(request)
    seen.requests.push(request)
    const command = `: step ${++seen.steps}; cat filler`
    return seen.steps > steps ? says('all done') : [tool('Bash', { command })]
  }
  const summarise = (request) => says(`<summary>${rollingHandoff(request).content[0].text}</summary>`)
  const session = await scripted(scratch, [], model(work), { summariser: model(summarise), watchable: true })
  Object.assign(session.env, env)
  scratch.write('filler', words(5600))
  const forge = (...args) => scratch.run([process.execPath, Scratch.cli, ...args], session)
  await forge('install', 'claude', ...install)
  await forge('autopilot', 'on')
  return { ...session, scratch, seen, forge, start: () => session.claude('--allowedTools', 'Bash') }
}

describe.skipIf(clientProblem())("on another vendor's model, Claude Code", () => {
  test.each([
    ['named', { ANTHROPIC_MODEL: 'glm-4.5-air' }],
    ['that its default is mapped to', { ANTHROPIC_DEFAULT_OPUS_MODEL: 'glm-4.5-air' }],
  ])("works through three reloads of a 128k one %s, with no overflow and no setting of Forge's", async (_, env) => {
    const { seen, forge, start } = await working({ holds: 128_000, error: 'Prompt 超长', steps: 36, env })
    const terminal = start()
    await terminal.shows(/Forge \d+k\/55k/)
    await terminal.submit('THE TASK')
    await terminal.shows(/all done/)
    const { reloads } = (await forge('history', '--json')).json
    expect([seen.refused, reloads.slice(0, 3).map(({ inPlace }) => inPlace)]).toEqual([0, [true, true, true]])
    const last = seen.requests.at(-1)
    expect([count(last, '<forge-handoff>'), textOf(last)]).toEqual([
      1,
      expect.stringMatching(/SUMMARY: s1 s2 s3.*THE TASK/s),
    ])
  })

  const UNKNOWN = {
    holds: 100_000,
    error: '输入长度超过模型上限 128000',
    steps: 16,
    env: { ANTHROPIC_MODEL: 'house-model' },
  }

  test('is rescued from an overflow that it does not recognise, carries on, and has no second', async () => {
    const { scratch, seen, forge, start } = await working({ ...UNKNOWN, steps: 26 })
    const terminal = start()
    await terminal.shows(/Forge \d+k\/127k/)
    await terminal.submit('THE TASK')
    await until(() => seen.refused > 0 && seen.requests.some((request) => count(request, '<forge-handoff>')))
    const { refused } = seen
    await terminal.shows(/all done/)
    expect(seen.refused).toBe(refused)
    expect((await forge('history', '--json')).json.reloads.slice(0, 2)).toMatchObject([
      { inPlace: false, note: 'NOTE 1' },
      { inPlace: true },
    ])
    expect((await forge('status', '--json')).json).toMatchObject({ window: 128_000, windowSource: 'usage' })
    expect(readdirSync(scratch.sessionsFolder()).filter((name) => name.endsWith('.jsonl'))).toHaveLength(2)
  })

  test('goes on after an overflow that names no limit', async () => {
    const { forge, start } = await working({ ...UNKNOWN, error: 'Prompt 超长', steps: 26 })
    const terminal = start()
    await terminal.shows(/Forge \d+k\/127k/)
    await terminal.submit('THE TASK')
    await terminal.shows(/all done/)
    const { reloads } = (await forge('history', '--json')).json
    expect(reloads.slice(0, 2).map(({ inPlace }) => inPlace)).toEqual([false, true])
  })

  test('is rescued by the daemon where it has no mod', async ({ onTestFinished }) => {
    const { scratch, forge, start } = await working({ ...UNKNOWN, install: ['--no-plugin'] })
    scratch.write(join(scratch.forgeHome, 'config.toml'), '[watch]\nsocket_port = 0')
    onTestFinished(() => forge('daemon', 'stop'))
    await forge('daemon', 'start')
    const terminal = start()
    await terminal.submit('THE TASK')
    await terminal.shows(/all done/)
    expect((await forge('history', '--json')).json.reloads[0]).toMatchObject({ inPlace: false, note: 'NOTE 1' })
  })

  test('has its sessions found in a folder that the user has named', async () => {
    const scratch = new Scratch()
    const env = { ...claudeEnvironment(scratch, 'http://127.0.0.1:1'), CLAUDE_CODE_PROJECT_DIR_NAME: 'shop' }
    await runClaude(scratch, { turns: ['THE TASK'], env: { CLAUDE_CODE_PROJECT_DIR_NAME: 'shop' } })
    const { json } = await scratch.run([process.execPath, Scratch.cli, 'reload', '--no-handoff', '--json'], { env })
    expect(json.session.path).toBe(join(scratch.claudeHome, 'projects/shop', `${json.session.id}.jsonl`))
    const { main } = await runClaude(scratch, {
      args: json.resume.args,
      turns: ['more'],
      env: { CLAUDE_CODE_PROJECT_DIR_NAME: 'shop' },
    })
    expect(textOf(main[0])).toMatch(/<forge-handoff>.*THE TASK/s)
  })
})
