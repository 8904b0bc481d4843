import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { handoffText, prompt, reply, Scratch, session, turns } from '@forge/testkit'
import { recall, reload } from '../src/index.ts'

/** A lineage of three sessions, each with a sentence of its own. The first has a tool's output and a subagent. */
export async function storedLineage(scratch = new Scratch()) {
  const sessions = [scratch.place(session(prompt('The key is under the flowerpot.'), reply('Noted.'), turns(2, 300)))]
  const [first] = sessions
  scratch.write(join(dirname(first.path), first.id, 'tool-results', 'big.txt'), 'OUTPUT')
  scratch.write(join(dirname(first.path), first.id, 'subagents', 'agent-1.jsonl'), 'SUBAGENT')
  for (const sentence of ['The cat is called Miso.', 'The ladder is in the shed.']) {
    const inject = scratch.write('note.md', handoffText(`note ${sessions.length}`, `summary ${sessions.length}`))
    const { session: next } = await reload({ ...scratch.at, session: sessions.at(-1).id, inject, retain: 300 })
    scratch.append(next.path, prompt(sentence), reply('Noted.'), turns(2, 300))
    sessions.push(next)
  }
  const archived = (name) => join(scratch.forgeHome, 'archive', first.id, name)
  return { scratch, sessions, first, last: sessions.at(-1), archived }
}

export const textAt = (path) => readFileSync(path, 'utf8')

/** How many messages recall finds for each word. */
export function found(at, ...words) {
  return Promise.all(words.map(async (query) => (await recall({ ...at, query })).total))
}
