// Two mock providers: the default one, which must hear nothing, and the session's own.
import { appendFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { runtimesFor } from '@forge/runtimes'
import { withRpcServer } from '@forge/system'
import {
  claudeEnvironment,
  clientProblem,
  codeBuddyEnvironment,
  codexEnvironment,
  handoffText,
  Scratch,
  startMock,
  textOf,
  words,
} from '@forge/testkit'
import { describe, expect, onTestFinished, test } from 'vitest'
import { count, isRequest, says } from './interactive.ts'

const answer = (request) => says(isRequest(request) ? handoffText('THE NOTE', 'THE SUMMARY') : 'ok')
const modelsAsked = ({ requests }) => [...new Set(requests.map(({ body }) => body.model))]

async function twoProviders(environment, ownAnswer = answer) {
  const scratch = new Scratch()
  const [usual, own] = [await startMock([], answer), await startMock([], ownAnswer)]
  onTestFinished(usual.close)
  onTestFinished(own.close)
  const env = environment(scratch, usual.url)
  const run = (command, input, more) => scratch.run(command, { env: { ...env, ...more }, input })
  const forge = (...args) => run([process.execPath, Scratch.cli, ...args])
  const decide = (name, pane) =>
    runtimesFor({ env, home: scratch.home })
      .find((runtime) => runtime.name === name)
      .decider.ask('THE SCREEN', {
        schema: { type: 'object' },
        folder: join(scratch.home, 'tmp'),
        pane,
        run: async (args, input, more) => {
          expect(args.join()).not.toContain('SECRET')
          return (await scratch.run([name, ...args], { env: { ...env, ...more }, input, cwd: scratch.home })).stdout
        },
      })
  return { scratch, usual, own, env, run, forge, decide }
}

describe.skipIf(clientProblem())('Codex', () => {
  async function codex(ownAnswer = undefined) {
    const setup = await twoProviders(codexEnvironment, ownAnswer)
    const { scratch, own, env, run } = setup
    const config = join(scratch.home, '.codex/config.toml')
    const provider = `\n[model_providers.own]\nname = "Own"\nbase_url = "${own.url}/v1"\nwire_api = "responses"\n`
    const exec = async (prompt, ...args) => {
      expect(await run(['codex', 'exec', '--skip-git-repo-check', ...args, '-'], prompt)).toMatchObject({ code: 0 })
    }
    /** Runs a reload's own command, headless. */
    const resume = ({ resume: { args } }) => exec('go on', ...args.slice(2), ...args.slice(0, 2))
    const server = (method, params) =>
      withRpcServer(
        { program: 'codex', args: ['app-server'] },
        { cwd: scratch.cwd, env, timeoutMs: 30_000 },
        async (call) => {
          await call('initialize', {
            clientInfo: { name: 'test', version: '1' },
            capabilities: { experimentalApi: true },
          })
          return call(method, params)
        },
      )
    const editConfig = (from, to) => scratch.write(config, readFileSync(config, 'utf8').replace(from, to))
    return { ...setup, config, provider, exec, resume, server, editConfig }
  }

  test("asks for a handoff and goes on with a thread's own profile and model", async () => {
    const { scratch, usual, own, forge, provider, exec, resume } = await codex()
    scratch.write('../.codex/work.config.toml', `model_provider = "own"\nmodel = "work-model"${provider}`)
    await exec('THE PROMPT', '--profile', 'work', '-m', 'own-model')
    await resume((await forge('reload', '--ask', '--json')).json)
    expect([usual.requests, modelsAsked(own)]).toEqual([[], ['own-model']])
    expect(textOf(own.requests.at(-1))).toMatch(/THE NOTE.*THE PROMPT/s)
  })

  test('follows a thread that a switcher has moved to another provider in the database', async () => {
    const { scratch, usual, own, forge, config, provider, exec, resume, editConfig } = await codex()
    await exec('THE PROMPT')
    appendFileSync(config, provider)
    editConfig('model_provider = "mock"', 'model_provider = "own"')
    await scratch.run(['sqlite3', '../.codex/state_5.sqlite', "UPDATE threads SET model_provider = 'own'"])
    usual.requests.length = 0
    await resume((await forge('reload', '--ask', '--json')).json)
    expect(usual.requests).toEqual([])
    expect(textOf(own.requests.at(-1))).toMatch(/THE NOTE.*THE PROMPT/s)
  })

  test("decides with the user's provider, whose token and headers show in no argument", async () => {
    const { usual, own, config, provider, decide, editConfig } = await codex()
    const more =
      'experimental_bearer_token = "SECRET"\nhttp_headers = { "X-Key" = "SECRET TOO" }\nquery_params = { "api-version" = "1" }\n'
    appendFileSync(config, provider.replace('.own', '."my.own"') + more)
    editConfig('model_provider = "mock"', 'model_provider = "my.own"')
    await decide('codex')
    expect([usual.requests, own.requests]).toMatchObject([
      [],
      [{ url: '/v1/responses?api-version=1', headers: { authorization: 'Bearer SECRET', 'x-key': 'SECRET TOO' } }],
    ])
    appendFileSync(config, '[')
    await expect(decide('codex')).rejects.toMatchObject({ code: 'other-provider' })
  })

  test('keeps its name, goal and subagent tools through three reloads, and sends its own context once', async () => {
    const { scratch, usual, forge, exec, resume, server, editConfig } = await codex()
    editConfig('mock-model', 'gpt-5.6-sol')
    scratch.write('AGENTS.md', 'THE INSTRUCTIONS')
    await exec('THE PROMPT')
    let threadId = (await forge('status', '--json')).json.session.id
    await server('thread/name/set', { threadId, name: 'The 名字' })
    await server('thread/goal/set', { threadId, objective: 'Ship it', status: 'paused', tokenBudget: 5000 })
    for (const _ of [1, 2, 3]) {
      const { json } = await forge('reload', '--no-handoff', '--json')
      await resume(json)
      threadId = json.session.id
    }
    expect((await server('thread/read', { threadId })).thread.name).toBe('The 名字')
    expect((await server('thread/goal/get', { threadId })).goal).toMatchObject({
      objective: 'Ship it',
      status: 'paused',
      tokenBudget: 5000,
    })
    const [first, last] = [usual.requests[0], usual.requests.at(-1)]
    const toolsIn = ({ body }) => body.input.filter(({ type }) => type === 'additional_tools').map(({ tools }) => tools)
    expect(toolsIn(last)).toEqual(toolsIn(first))
    for (const once of [
      'You are Codex',
      'THE INSTRUCTIONS',
      '<environment_context>',
      '<multi_agent_role>',
      'THE PROMPT',
    ])
      expect([once, count(last, once)]).toEqual([once, count(first, once)])
    expect(JSON.stringify(last.body).length / JSON.stringify(first.body).length).toBeLessThan(1.1)
  })

  test('is rescued from an overflow, and its window is learnt', async () => {
    const error = "This model's maximum context length is 40000 tokens."
    const small = (request) =>
      JSON.stringify(request.body).length > 160_000 ? { status: 400, error } : answer(request)
    const { own, forge, run, config, provider, exec, resume, editConfig } = await codex(small)
    appendFileSync(config, provider)
    editConfig('model_provider = "mock"', 'model_provider = "own"')
    await exec(`THE PROMPT ${words(10_000)}`)
    await exec(words(10_000), 'resume', '--last')
    expect(await run(['codex', 'exec', '--skip-git-repo-check', 'resume', '--last', '-'], words(7000))).toMatchObject({
      code: 1,
    })
    await resume((await forge('reload', '--ask', '--json')).json)
    expect(textOf(own.requests.at(-1))).toContain('THE NOTE')
    expect((await forge('status', '--json')).json).toMatchObject({ window: 40_000, warnings: [] })
    expect((await forge('sessions', '--json')).json.sessions).toHaveLength(2)
  })
})

describe.skipIf(clientProblem())('Claude Code', () => {
  async function claude() {
    const setup = await twoProviders(claudeEnvironment)
    await setup.forge('install', 'claude')
    return setup
  }

  test('asks for a handoff and goes on with the settings file and the model that it was started with', async () => {
    const { scratch, usual, own, run, forge } = await claude()
    scratch.write('../own.json', JSON.stringify({ env: { ANTHROPIC_BASE_URL: own.url } }))
    await run(['claude', '-p', '--settings', '../own.json', '--model', 'own-model'], 'THE PROMPT')
    const { json } = await forge('reload', '--ask', '--json')
    await run(['claude', '-p', ...json.resume.args], 'go on')
    expect([json.warnings, usual.requests, modelsAsked(own)]).toEqual([[], [], ['own-model']])
    expect(textOf(own.requests.at(-1))).toMatch(/THE NOTE.*THE PROMPT/s)
  })

  test("is neither asked nor resumed from a shell that lacks the session's address", async () => {
    const { usual, own, run, forge } = await claude()
    await run(['claude', '-p'], 'THE PROMPT', { ANTHROPIC_BASE_URL: own.url })
    for (const command of [['reload', '--ask'], ['reload', '--no-handoff', '--resume'], ['continue']])
      expect(await forge(...command)).toMatchObject({ code: 3, stderr: expect.stringContaining(own.url) })
    expect(usual.requests).toEqual([])
  })

  test('is not asked where the client ignores the file that names the provider', async () => {
    const { scratch, usual, own, run, forge } = await claude()
    const settings = { env: { ANTHROPIC_BASE_URL: own.url } }
    scratch.write('.claude/settings.local.json', JSON.stringify(settings))
    await run(['claude', '-p'], 'THE PROMPT')
    scratch.write('.claude/settings.local.json', JSON.stringify({ ...settings, cleanupPeriodDays: '30' }))
    expect([(await forge('reload', '--ask')).stderr, usual.requests]).toEqual([
      expect.stringContaining('does not accept'),
      [],
    ])
  })

  test("decides with the provider of the pane's project, and not at all where it cannot reach the pane's", async () => {
    const { scratch, usual, own, decide } = await claude()
    await expect(decide('claude', { project: scratch.cwd, launch: { provider: own.url } })).rejects.toMatchObject({
      code: 'other-provider',
    })
    scratch.write('.claude/settings.local.json', JSON.stringify({ env: { ANTHROPIC_BASE_URL: own.url } }))
    await decide('claude', { project: scratch.cwd })
    expect([usual.requests, textOf(own.requests.at(-1))]).toEqual([[], expect.stringContaining('THE SCREEN')])
  })
})

describe.skipIf(clientProblem())('CodeBuddy', () => {
  test("asks for a handoff and goes on with a session's own model", async () => {
    const { scratch, usual, own, run, forge } = await twoProviders(codeBuddyEnvironment)
    const path = join(scratch.home, '.codebuddy/models.json')
    const [model] = JSON.parse(readFileSync(path, 'utf8')).models
    const models = [model, { ...model, id: 'own-model', url: model.url.replace(usual.url, own.url) }]
    scratch.write(path, JSON.stringify({ models, availableModels: models.map(({ id }) => id) }))
    await run(['codebuddy', '-p', '--model', 'own-model'], 'THE PROMPT')
    const { json } = await forge('reload', '--ask', '--json')
    await run(['codebuddy', '-p', ...json.resume.args], 'go on')
    expect([usual.requests, modelsAsked(own)]).toEqual([[], ['own-model']])
    expect(textOf(own.requests.at(-1))).toMatch(/THE NOTE.*THE PROMPT/s)
  })

  test("has a built-in model's window from its own product files", async () => {
    const { run } = await twoProviders(codeBuddyEnvironment)
    const { stdout } = await run([process.execPath, Scratch.cli, 'doctor'], '', {
      CODEBUDDY_MODEL: 'deepseek-v3-2-volc',
    })
    expect(stdout).toMatch(/CodeBuddy compacts at 88,?320 of 96,?000/)
  })
})
