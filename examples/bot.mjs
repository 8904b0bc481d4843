// A bot that holds one conversation for ever. Each line on stdin is a message, and each reply goes to stdout.
//   node bot.mjs [session id]
import { execFileSync } from 'node:child_process'
import { createInterface } from 'node:readline'
import { reloadIfNeeded } from '@forge/core'

function say(session, text) {
  const resume = session ? ['--resume', session] : []
  const printed = execFileSync('claude', ['-p', '--output-format', 'json', ...resume], {
    input: text,
    encoding: 'utf8',
  })
  return JSON.parse(printed)
}

let session = process.argv[2]
for await (const message of createInterface({ input: process.stdin })) {
  if (!message.trim()) continue
  // Below the gate point, this gives the same id back.
  if (session) session = await reloadIfNeeded({ session, ask: (request, { id }) => say(id, request).result })
  const reply = say(session, message)
  session = reply.session_id
  console.log(reply.result)
}
console.error(`To go on: node bot.mjs ${session}`)
