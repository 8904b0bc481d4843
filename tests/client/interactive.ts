import { claudeEnvironment, startMock, Terminal, text } from '@forge/testkit'
import { onTestFinished } from 'vitest'

export const PAST_THE_GATE = 330_000
export const tool = (name, input) => ({ type: 'tool_use', name, input })
export const says = (words, context) => ({ content: [text(words)], context })

/** All the text that a request put before the model. */
export function textOf({ messages }) {
  const blocks = messages.flatMap(({ content }) => content)
  return blocks.map((block) => block.text ?? JSON.stringify(block.content ?? block.input)).join('\n')
}

/** A scripted model, and a way to open terminals on it. Both end with the test. */
export async function scripted(scratch, replies) {
  const mock = await startMock(replies)
  onTestFinished(mock.close)
  const env = claudeEnvironment(scratch, mock.url)
  const open = (...command) => {
    const terminal = new Terminal(scratch, command, env)
    onTestFinished(() => terminal.close())
    return terminal
  }
  // In this mode any write by the agent would bring up a permission prompt.
  return { mock, env, open, claude: (...args) => open('claude', '--permission-mode', 'manual', ...args) }
}
