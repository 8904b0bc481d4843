import { claudeEnvironment, newsOf, Scratch, standIn, startMock, Terminal, text, textOf } from '@forge/testkit'
import { onTestFinished } from 'vitest'

export const PAST_THE_GATE = 330_000
export const PAST_COMPACTION = 370_000
export const tool = (name, input) => ({ type: 'tool_use', name, input })
export const says = (words, context) => ({ content: [text(words)], context })

export const count = (request, words) => textOf(request).split(words).length - 1
/** The same outside the packet, whose ledger quotes the start of what was cut. */
export const countInTail = (request, words) => textOf(request).split('</forge-handoff>')[1].split(words).length - 1
export const isRequest = (request) => newsOf(request).includes('[Forge handoff request]')

/** Runs `forge handoff edit` with an editor that replaces the note. */
export function correctNote(scratch) {
  standIn(scratch, 'editor', `sed -i.bak '2s/.*/THE CORRECTED NOTE/' "$1"`)
  return scratch.run([process.execPath, Scratch.cli, 'handoff', 'edit'], { env: { EDITOR: 'editor' } })
}

/** A scripted model, and a way to open terminals on it. Both end with the test. */
export async function scripted(scratch, replies, otherwise = undefined, { summariser, ...options } = {}) {
  const mock = await startMock(replies, otherwise, summariser)
  onTestFinished(mock.close)
  const env = claudeEnvironment(scratch, mock.url)
  const open = (...command) => {
    const terminal = new Terminal(scratch, command, env, options)
    onTestFinished(() => terminal.close())
    return terminal
  }
  // In this mode any write by the agent would bring up a permission prompt.
  return { mock, env, open, claude: (...args) => open('claude', '--permission-mode', 'manual', ...args) }
}
