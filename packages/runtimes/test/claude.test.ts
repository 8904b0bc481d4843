import { call, prompt, reply, Scratch, session, step } from '@forge/testkit'
import { expect, test } from 'vitest'
import { checkSession } from '../src/claude/checks.ts'
import { managedSettings, readSettings } from '../src/claude/settings.ts'
import { slugOf } from '../src/claude/slug.ts'
import { windowOf } from '../src/claude/window.ts'
import { modelOf } from '../src/index.ts'

test.each([
  ['claude-3-7-sonnet-20250219', 'claude-4.6', 'shed'],
  ['claude-sonnet-4-20250514', 'claude-4.6', 'shed'],
  ['claude-haiku-4-5-20251001', 'claude-4.6', 'shed'],
  ['claude-opus-4-5-20251101', 'claude-4.6', 'portable'],
  ['us.anthropic.claude-sonnet-4-6-v1:0', 'claude-4.6', 'portable'],
  ['claude-opus-4-7', 'claude-4.7', 'portable'],
  ['claude-fable-5', 'claude-4.7', 'portable'],
  ['claude-fable-5-1', 'claude-4.7', 'bound'],
  ['claude-opus-5-6[1m]', 'claude-4.7', 'bound'],
  ['claude-opus-6', 'claude-4.7', 'bound'],
  ['claude-next', 'claude-4.7', 'bound'],
  ['glm-4.7', 'claude-4.6', 'portable'],
])('%s uses the %s tokenizer, and its thinking is %s', (id, tokenizer, thinking) => {
  expect(modelOf(id)).toMatchObject({ tokenizer, thinking })
})

test.each([
  ['/tmp/a_b.c d', '-tmp-a-b-c-d'],
  ['/tmp/项目😀', '-tmp-----'],
  ['E:\\A_b', 'E--A-b'],
])('the folder of %s is %s', (path, slug) => {
  expect(slugOf(path)).toBe(slug)
})

const lines = () =>
  session(prompt('go'), step(call('a')), reply('done'))
    .text.trimEnd()
    .split('\n')
const relinked = (some) =>
  some.map((line, index) =>
    JSON.stringify({ ...JSON.parse(line), parentUuid: index > 0 ? JSON.parse(some[index - 1]).uuid : null }),
  )

test.each([
  ['a row that does not parse', [...lines(), '{'], 'row 5 does not parse'],
  ['a break in the chain', lines().slice(1), 'the chain breaks'],
  ['a call without its result', relinked(lines().toSpliced(2, 1)), 'has no result'],
  ['a call at the very end', lines().slice(0, 2), 'has no result'],
  ['a result without its call', relinked(lines().toSpliced(1, 1)), 'has no call'],
])('the checks stop %s', (_, damaged, problem) => {
  expect(() => checkSession(lines())).not.toThrow()
  expect(() => checkSession(damaged)).toThrow(problem)
})

test("an administrator's window wins over the user's and the project's, and a drop-in file's over that", () => {
  const scratch = new Scratch()
  const window = (path, autoCompactWindow) => {
    scratch.write(path, JSON.stringify({ autoCompactWindow }))
    const settings = readSettings(scratch, scratch.cwd, {}, managedSettings(`${scratch.home}/managed`))
    return windowOf({ model: 'claude-opus-5-5', announcedModel: () => undefined, settings }).tokens
  }
  expect(window('../managed/managed-settings.json', 150_000)).toBe(150_000)
  expect(window('../.claude/settings.json', 300_000)).toBe(150_000)
  expect(window('.claude/settings.local.json', 310_000)).toBe(150_000)
  expect(window('../managed/managed-settings.d/10-window.json', 160_000)).toBe(160_000)
})
