import { join } from 'node:path'
import { handoffText, Scratch, textOf } from '@forge/testkit'
import { expect } from 'vitest'
import { isRequest, says, scripted, tool } from './interactive.ts'

export const RELOADED = /Reloaded with a handoff/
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

/**
 * Forge installed as a user would, with autopilot on. The conversation gets `replies` in order. A request for a handoff
 * gets `handoffs` in order, and then a rolling one.
 */
export async function piloted(replies, { handoffs = [], config = '', scratch = new Scratch('my 项目') } = {}) {
  const queues = { turns: [...replies], forks: [...handoffs] }
  const seen = { turns: [], forks: [] }
  const session = await scripted(scratch, [], (request) => {
    const kind = isRequest(request) ? 'forks' : 'turns'
    seen[kind].push(request)
    const next = queues[kind].shift() ?? (kind === 'forks' ? rollingHandoff : says('ok', 20_000))
    return typeof next === 'function' ? next(request) : next
  })
  const forge = (...args) => scratch.run([process.execPath, Scratch.cli, ...args], session)
  scratch.write('.forge/red-lines.md', 'THE RED LINE')
  scratch.write(join(scratch.forgeHome, 'config.toml'), `[autopilot]\nmin_interval_seconds = 0\n${config}`)
  expect(await forge('install', 'claude')).toMatchObject({ code: 0, stderr: '' })
  expect(await forge('autopilot', 'on')).toMatchObject({ code: 0, stderr: '' })
  const claude = async (...args) => {
    const terminal = session.claude('--allowedTools', 'Bash', 'CronCreate', 'Agent', ...args)
    await terminal.shows(/Forge \d+k\/\d+k/)
    return terminal
  }
  const reloads = async (id) => (await forge('history', ...(id ? [id] : []), '--json')).json.reloads
  return { ...session, ...seen, scratch, forge, claude, reloads }
}
