import { appendFileSync, existsSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { appendToJournal, archiveSession, type Reload, storeHandoff } from '@forge/history'
import { anyOf, forgeError, isForgeError, type Warning, warning } from '@forge/messages'
import type { Runtime } from '@forge/runtimes'
import type { Forge } from '@forge/sessions'
import { onSystemError, PRIVATE_FILE, statOf, systemCode, systemReason, Writes, withLock } from '@forge/system'
import type { ContentsPlan, Plan } from './plan.ts'
import { alreadyReloaded, successionOf } from './succession.ts'

/** Held by whatever gives a session a successor. */
export function reloadLock(sourceId: string): string {
  return `reload-${sourceId}`
}

/** Named after the source, so that the next reload finds what a killed one left. */
function stagingFor(sourceId: string, successorPath: string): string {
  return join(dirname(successorPath), `.${sourceId}.forge.tmp`)
}

/** A reload that was killed between its record and its session's naming did not happen. */
async function withdrawKilled(forge: Forge, sourceId: string): Promise<void> {
  const { to } = forge.freshLineages().from(sourceId).at(-1) ?? {}
  if (!to || existsSync(to.path) || statOf(stagingFor(sourceId, to.path))?.size !== to.bytes) return
  await appendToJournal(forge.home, { kind: 'withdrawal', at: new Date().toISOString(), session: to.id })
  rmSync(stagingFor(sourceId, to.path))
  forge.freshLineages()
}

/** The journal's record of a reload. With no `successor`, it is one in place. */
export function recordOf(
  plan: ContentsPlan,
  handoff: string | null,
  successor?: Pick<Reload, 'to' | 'supersedes'>,
): Reload {
  const { source } = plan
  const from = { id: source.id, path: source.path, bytes: source.size }
  return {
    kind: successor ? 'reload' : 'in-place',
    at: plan.at.toISOString(),
    runtime: source.runtime.name,
    lineage: plan.lineage,
    cwd: source.origin().cwd ?? null,
    from,
    to: successor?.to ?? from,
    trigger: plan.options.trigger,
    retain: plan.retain,
    keptTokens: plan.tail.tokens,
    contextTokens: plan.contextTokens,
    startTokens: plan.startTokens,
    firstPrompt: plan.firstPrompt ?? null,
    handoff,
    supersedes: successor?.supersedes ?? null,
  }
}

/**
 * The session gets its name last, after the journal knows of it. Killed at any point, a reload so leaves no session
 * that the next one would not know about.
 */
async function write(forge: Forge, plan: Plan, supersedes: string | null, writes: Writes): Promise<Reload> {
  const { source, successor, handoff, lineage } = plan
  const at = plan.at.toISOString()
  const publish = writes.stageText(successor.path, successor.text, stagingFor(source.id, successor.path))
  for (const { from, to } of successor.copies) writes.copy(from, to)
  archiveSession(plan.archive, { id: source.id, path: source.path, sideFiles: source.sideFiles() }, writes)
  const heading = { at, session: source.id, lineage, origin: 'injected', anchor: null }
  const injected =
    handoff.kind === 'injected' ? storeHandoff(forge.home, { ...handoff.text, ...heading }, writes) : null

  const to = { id: plan.id, path: successor.path, bytes: Buffer.byteLength(successor.text) }
  const reload = recordOf(plan, handoff.kind === 'stored' ? handoff.text.name : injected, { to, supersedes })
  await appendToJournal(forge.home, reload)
  try {
    publish()
  } catch (error) {
    await appendToJournal(forge.home, { kind: 'withdrawal', at, session: plan.id })
    throw error
  }
  return reload
}

async function writeAlone(forge: Forge, plan: Plan): Promise<Reload> {
  await withdrawKilled(forge, plan.source.id)
  const succession = successionOf(forge.lineages(), plan.source)
  if (succession.kind === 'taken' && !plan.options.force) throw alreadyReloaded(succession)
  const writes = new Writes()
  try {
    return await write(forge, plan, succession.kind === 'supersedes' ? succession.earlier.to.id : null, writes)
  } catch (error) {
    writes.undo()
    throw error
  }
}

/** The list is for other tools, so a reload stands without it. */
export async function updateList(
  forge: Forge,
  { reloadList }: Runtime,
  reload: Reload,
  change: 'add' | 'remove' = 'add',
): Promise<Warning[]> {
  if (!reloadList) return []
  const { from, to, at, retain, trigger } = reload
  try {
    await withLock(forge.home, 'reload-list', () =>
      reloadList[change]({ from: from.id, to: to.id, at, retain, trigger }),
    )
    return []
  } catch (error) {
    if (!isForgeError(error) && !systemCode(error)) throw error
    return [warning('reload-list-skipped', { path: reloadList.path, reason: systemReason(error) })]
  }
}

/** A session resumes without its title, so a reload stands without that too. */
function listTitle({ successor: { listing } }: Plan): Warning[] {
  if (!listing) return []
  const append = (): undefined => void appendFileSync(listing.path, `${listing.line}\n`, { mode: PRIVATE_FILE })
  return (
    onSystemError(append, (error) => [warning('title-skipped', { path: listing.path, reason: systemReason(error) })]) ??
    []
  )
}

export interface Applied {
  reload: Reload
  warnings: Warning[]
}

export async function apply(forge: Forge, plan: Plan): Promise<Applied> {
  let reload: Reload
  try {
    reload = await withLock(forge.home, reloadLock(plan.source.id), () => writeAlone(forge, plan))
  } catch (error) {
    if (!systemCode(error)) throw error
    const place = (error as NodeJS.ErrnoException).path ?? anyOf([dirname(plan.successor.path), forge.home])
    throw forgeError('write-failed', { place, reason: systemReason(error) }, error)
  }
  return {
    reload,
    warnings: [...listTitle(plan), ...(await updateList(forge, plan.source.runtime, reload))],
  }
}
