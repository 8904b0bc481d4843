import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs'
import {
  CodexLog,
  claudeEnvironment,
  clientProblem,
  prompt,
  reply,
  runClaude,
  runCodeBuddy,
  runCodex,
  Scratch,
  session,
  textOf,
  turns,
} from '@forge/testkit'
import { describe, expect, test } from 'vitest'
import { says, tool } from './interactive.ts'

const SENTENCE = 'The spare key lies under the third flowerpot.'
const resultIn = (request) => JSON.stringify(request.messages.slice(-2))

describe.skipIf(clientProblem())('through the MCP server', () => {
  test.each([
    ['the plugin', [], 'mcp__plugin_forge_reload'],
    ['forge install --no-plugin', ['--no-plugin'], 'mcp__forge-reload'],
  ])(
    'of %s, Claude Code gets back a sentence from three reloads ago whose source is deleted',
    async (_, flags, server) => {
      const scratch = new Scratch('my 项目')
      const forge = (...args) =>
        scratch.run([process.execPath, Scratch.cli, ...args], { env: claudeEnvironment(scratch, 'http://127.0.0.1:1') })
      expect(await forge('install', 'claude', ...flags)).toMatchObject({ code: 0, stderr: '' })
      let current = scratch.place(session(prompt(SENTENCE), reply('Noted.')))
      for (const number of [1, 2, 3]) {
        scratch.append(current.path, turns(3, 1000))
        const { json } = await forge(
          'reload',
          current.id,
          '--retain',
          '1k',
          '--inject',
          scratch.write('note.md', `NOTE ${number}`),
          '--json',
        )
        rmSync(current.path)
        current = json.session
      }
      // The server must not take this one, which is the project's latest when it starts.
      scratch.place(session(prompt('another flowerpot'), reply('ok')))

      const { main } = await runClaude(scratch, {
        args: ['--resume', current.id, '--allowedTools', server],
        turns: ['Where is the key?'],
        replies: [
          [tool(`${server}__recall`, { query: 'FLOWERPOT' })],
          (request) => [
            tool(`${server}__recall_show`, {
              ref: /\w{8}:\w+(?= {2}20)/.exec(resultIn(request).replaceAll('\\n', ' '))[0],
            }),
          ],
          [tool(`${server}__handoff`, {})],
          says('found it'),
        ],
      })
      expect(textOf(main[0])).toContain('forge recall --session')
      expect(JSON.stringify(main[0].messages)).not.toContain('flowerpot')
      expect(main.slice(1).map(resultIn)).toEqual(
        [SENTENCE, 'Noted.', 'NOTE 3'].map((words) => expect.stringContaining(words)),
      )
      expect(resultIn(main[1])).not.toContain('another')
    },
  )

  test("Codex recalls from its own session, and not from the project's latest, under any CODEX_HOME", async () => {
    const scratch = new Scratch()
    await runCodex(scratch, { turns: ['hello'] })
    scratch.env.CODEX_HOME = `${scratch.home}/elsewhere`
    renameSync(`${scratch.home}/.codex`, scratch.env.CODEX_HOME)
    await scratch.forge('install', 'codex')
    const calls = (request) => {
      const { path } = new CodexLog().prompt('another flowerpot').step({ text: 'ok' }).place(scratch)
      scratch.write(path.replace('.codex', 'elsewhere'), readFileSync(path))
      const { name: namespace } = request.body.tools.find(({ name }) => /forge/.test(name))
      return [{ ...tool('recall', { query: 'flowerpot' }), namespace }]
    }
    const { main } = await runCodex(scratch, { turns: [SENTENCE], replies: [calls] })
    expect(JSON.stringify(main[1].body.input.at(-1))).toMatch(/1 message in lineage.*third flowerpot/)
  })

  test('with recall.auto, Claude Code sends a cut passage with the prompt that refers to it, and with no other', async () => {
    const scratch = new Scratch()
    await scratch.forge('install', 'claude', '--no-plugin')
    scratch.write(`${scratch.forgeHome}/config.toml`, '[recall]\nauto = true')
    scratch.place(session(prompt('Guess where.'), reply(SENTENCE), turns(12, 300)))
    const { id } = (await scratch.forge('reload', '--no-handoff', '--retain', '500', '--json')).json.session
    const { main } = await runClaude(scratch, {
      args: ['--resume', id],
      turns: ['Good morning.', 'Where is the spare key?'],
    })
    expect(main.map((request) => /\[Forge recalled\].*third flowerpot/.test(JSON.stringify(request.messages)))).toEqual(
      [false, true],
    )
  })

  test('CodeBuddy recalls too, and still starts the servers in its oldest list', async () => {
    const scratch = new Scratch()
    const theirs = { command: 'touch', args: [`${scratch.home}/started`] }
    scratch.write('../.codebuddy.json', JSON.stringify({ mcpServers: { theirs } }))
    await scratch.forge('install', 'codebuddy')
    const toolName = 'mcp__forge-reload__recall'
    const { main } = await runCodeBuddy(scratch, {
      args: ['--permission-mode', 'bypassPermissions'],
      turns: [SENTENCE],
      replies: [
        [tool('ToolSearch', { tool_names: [toolName] })],
        [tool('DeferExecuteTool', { toolName, params: { query: 'flowerpot' } })],
      ],
    })
    expect(resultIn(main[2])).toMatch(/1 message in lineage.*third flowerpot/)
    expect(existsSync(theirs.args[0])).toBe(true)
  })
})
