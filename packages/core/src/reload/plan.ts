import { dirname } from 'node:path'
import { entriesOf } from '@forge/cut'
import { renderRedLines } from '@forge/handoff'
import { archiveFolder, readGateState } from '@forge/history'
import type { Session, Successor } from '@forge/runtimes'
import type { Forge } from '../forge.ts'
import { contextOf, limitsOf, START_SHARE, startupTokensOf } from '../gauge.ts'
import { inheritedHandoff, usableHandoff } from '../handoffs/stored.ts'
import { readRedLines } from '../red-lines.ts'
import { excerpt, folderOf, lineageOf, reloadsBefore, titleOf } from '../sessions/describe.ts'
import { type Contents, chooseContents } from './contents.ts'
import type { ReloadOptions } from './request.ts'
import { newSessionId } from './session-id.ts'

/** Everything about a reload, decided and checked, with nothing written. */
export interface Plan extends Contents {
  source: Session
  options: ReloadOptions
  lineage: string
  archive: string
  redLines: string | undefined
  title: string
  firstPrompt: string | undefined
  /** The first row of the unbroken tail. */
  cutRowId: string
  contextTokens: number
  gateTokens: number
  roomTokens: number
  id: string
  at: Date
  successor: Successor
}

function firstPromptOf({ tail }: Contents): string | undefined {
  const prompt = [tail.opener, ...tail.body].find((kept) => kept?.segment.kind === 'prompt')?.segment
  return prompt?.kind === 'prompt' ? excerpt(prompt.text) : undefined
}

/** A copy in the archive stands for the file that the runtime has deleted. */
function placeOf(forge: Forge, source: Session, archive: string): string {
  const original = dirname(source.path) === archive ? forge.lineages().from(source.id)[0] : undefined
  return original?.from.path ?? source.path
}

export function plan(forge: Forge, source: Session, options: ReloadOptions): Plan {
  const lineage = lineageOf(forge, source)
  const redLines = readRedLines(forge, folderOf(forge, source))
  const gateTokens = limitsOf(source, forge.config, readGateState(forge.home, source.id)).gate.tokens
  const frame = {
    source,
    options,
    lineage,
    reloads: reloadsBefore(forge, source) + 1,
    redLines,
    stored: options.injected || options.noHandoff ? undefined : usableHandoff(forge, source.id),
    earlier: inheritedHandoff(forge, source),
    archive: archiveFolder(forge.home, lineage),
    startupTokens: startupTokensOf(source),
    roomTokens: Math.floor(gateTokens * START_SHARE),
  }
  const contents = chooseContents(frame)
  const { lead, body } = entriesOf(contents.tail)
  const draft = {
    id: newSessionId(),
    at: new Date(),
    beside: placeOf(forge, source, frame.archive),
    compactionSummary: contents.compactionSummary,
    packet: contents.packet,
    entries: [...lead, ...body],
    redLines: redLines && renderRedLines(redLines),
    fallbackTitle: titleOf(source),
    startupTokens: frame.startupTokens,
  }
  return {
    ...frame,
    ...contents,
    id: draft.id,
    at: draft.at,
    title: draft.fallbackTitle,
    firstPrompt: firstPromptOf(contents),
    cutRowId: body.find((entry) => entry.kind === 'row')?.row.id ?? '',
    contextTokens: contextOf(source).tokens,
    gateTokens,
    successor: source.successor(draft),
  }
}
