import { join } from 'node:path'
import { handoffText, Scratch, textOf } from '@forge/testkit'
import { expect } from 'vitest'
import { isRequest, says, scripted, tool } from './interactive.ts'

export const RELOADED = /Reloaded with a handoff/
export const untilFile = (name) => `until [ -e ${name} ]; do sleep 0.1; done`
export const shell = (command, context = 20_000, more = {}) => ({
  content: [tool('Bash', { command, ...more })],
  context,
})

/** Adds a word to the summary that it finds in its context. */
export function rollingHandoff(request) {
  const words = /SUMMARY:((?: s\d+)*)/.exec(textOf(request))?.[1] ?? ''
  const number = words.split(' ').length
  return says(handoffText(`NOTE ${number}`, `SUMMARY:${words} s${number}`))
}

/** The client takes a compaction's answer only from inside this tag. */
const inSummary = (answer) => (answer.content ? says(`<summary>\n${answer.content[0].text}\n</summary>`) : answer)

/**
 * Forge installed as a user would, with autopilot on. The conversation gets `replies` in order. A request for a handoff,
 * in a fork or in a compaction, gets `handoffs` in order, and then a rolling one.
 */
export async function piloted(replies, { handoffs = [], config = '', scratch = new Scratch('my 项目') } = {}) {
  const queues = { turns: [...replies], forks: [...handoffs] }
  const seen = { turns: [], forks: [] }
  const answer = (request) => {
    const kind = isRequest(request) ? 'forks' : 'turns'
    seen[kind].push(request)
    const next = queues[kind].shift() ?? (kind === 'forks' ? rollingHandoff : says('ok', 20_000))
    return typeof next === 'function' ? next(request) : next
  }
  const summariser = async (request) => inSummary(isRequest(request) ? await answer(request) : says('Mock summary.'))
  const session = await scripted(scratch, [], answer, { summariser })
  const forge = (...args) => scratch.run([process.execPath, Scratch.cli, ...args], session)
  scratch.write('.forge/red-lines.md', 'THE RED LINE')
  scratch.write(join(scratch.forgeHome, 'config.toml'), `[autopilot]\nmin_interval_seconds = 0\n${config}`)
  expect(await forge('install', 'claude')).toMatchObject({ code: 0, stderr: '' })
  expect(await forge('autopilot', 'on')).toMatchObject({ code: 0, stderr: '' })
  const claude = async (...args) => {
    const terminal = session.claude('--allowedTools', 'Bash', 'CronCreate', 'Agent', 'Skill', 'Write', ...args)
    await terminal.shows(/Forge \d+k\/\d+k/)
    return terminal
  }
  const reloads = async (id) => (await forge('history', ...(id ? [id] : []), '--json')).json.reloads
  return { ...session, ...seen, scratch, forge, claude, reloads }
}
