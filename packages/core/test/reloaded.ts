import { blocksOf, rowsIn, Scratch } from '@forge/testkit'
import { reload } from '../src/index.ts'

export const blocksIn = (rows) => rows.flatMap((row) => blocksOf(row.message?.content))
export const codesOf = ({ warnings }) => warnings.map(({ code }) => code)

/** A new session's rows, sorted into what a test asks about. */
export function opened(report) {
  const rows = rowsIn(report.session.path)
  const chain = rows.filter((row) => row.uuid)
  const kept = chain.filter((row) => !row.forge)
  const said = blocksIn(chain.slice(1)).flatMap((block) => block.text ?? [])
  return { report, rows, chain, kept, said, packet: chain[0].message.content, codes: codesOf(report) }
}

/** Reloads a transcript in a scratch home, without a handoff unless the request injects one. */
export async function reloaded(transcript, request = {}, scratch = new Scratch()) {
  const source = scratch.place(transcript)
  const report = await reload({ ...scratch.at, session: source.id, noHandoff: !request.inject, ...request })
  return { scratch, source, ...opened(report) }
}
