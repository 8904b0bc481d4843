// A chat bot on the Claude Agent SDK that holds one conversation for ever. Each line on stdin is a message.
//   node agent-sdk-bot.mjs [session id]
import { createInterface } from 'node:readline'
import { query } from '@anthropic-ai/claude-agent-sdk'
import { reloadIfNeeded } from '@forge/core'

async function say(session, prompt) {
  let outcome
  // Read to the end, so that the session's file is complete when Forge looks at it.
  for await (const message of query({ prompt, options: { resume: session, tools: [] } })) {
    if (message.type === 'result') outcome = message
  }
  if (outcome?.is_error !== false) throw new Error(`The turn failed: ${outcome?.result ?? outcome?.subtype}`)
  return outcome
}

let session = process.argv[2]
for await (const message of createInterface({ input: process.stdin })) {
  if (!message.trim()) continue
  if (session) {
    session = await reloadIfNeeded({
      session,
      ask: async (request, { id }) => (await say(id, request)).result,
      // This agent has no tools, so its packet must not send it to recall.
      canRecall: false,
      onReload: (report) => console.error(`Reloaded: ${report.contextTokens} → ${report.startTokens} tokens.`),
    })
  }
  const reply = await say(session, message)
  session = reply.session_id
  console.log(reply.result)
}
console.error(`To go on: node agent-sdk-bot.mjs ${session}`)
