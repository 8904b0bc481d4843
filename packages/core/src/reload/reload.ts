import { type ForgeError, forgeError, say, shortId, warningOf } from '@forge/messages'
import type { Session } from '@forge/runtimes'
import { type ChosenBy, Forge, requireConversation, resumeOf, routeOf, usingSession } from '@forge/sessions'
import { consultDatabase } from '../sessions/database.ts'
import { type Applied, apply } from './apply.ts'
import { type ContentsPlan, type Plan, planContents, withSuccessor } from './plan.ts'
import { outlineOf, type ReloadPlan, type ReloadReport } from './report.ts'
import { optionsOf, type ReloadOptions, type ReloadRequest } from './request.ts'
import { alreadyReloaded, successionOf } from './succession.ts'

/** The rules that would stop a reload, the most important first. */
function refusals(forge: Forge, { source, handoff, options }: ContentsPlan, outcome: string): ForgeError[] {
  const succession = options.force ? undefined : successionOf(forge, source)
  const lacksHandoff = !options.noHandoff && !('text' in handoff)
  const code = handoff.kind === 'stale' ? 'stale-handoff' : 'no-handoff'
  return [
    ...(succession?.kind === 'taken' ? [alreadyReloaded(succession, outcome)] : []),
    ...(lacksHandoff ? [forgeError(code, { session: shortId(source.id), outcome })] : []),
  ]
}

/** What `reload` would do. Writes nothing, and reports as a warning any rule that would stop it. */
export async function planReload(request: ReloadRequest = {}): Promise<ReloadPlan> {
  const forge = new Forge(request)
  const options = optionsOf(request, forge)
  return usingSession(forge, request.session, (source, chosenBy) => {
    requireConversation(source)
    // The runtime's server writes its logs when it is asked, so a dry run goes by the session's file.
    const planned = withSuccessor(forge, planContents(forge, source, options), { route: routeOf(forge, source) })
    const succession = successionOf(forge, source)
    const outline = outlineOf(forge, planned, chosenBy)
    const supersedes = succession.kind === 'supersedes' ? succession.earlier.to.id : null
    const refused = refusals(forge, planned, say('outcome/dry-run')).map((error) => warningOf(error))
    return { ...outline, supersedes, warnings: [...outline.warnings, ...refused] }
  })
}

export async function reloadSession(
  forge: Forge,
  source: Session,
  options: ReloadOptions,
  chosenBy: ChosenBy,
): Promise<ReloadReport> {
  requireConversation(source)
  const contents = planContents(forge, source, options)
  const [refusal] = refusals(forge, contents, say('outcome/nothing-written'))
  if (refusal) throw refusal

  const planned = withSuccessor(forge, contents, await consultDatabase(forge, source))
  return reportOf(forge, planned, chosenBy, await apply(forge, planned))
}

export function reportOf(forge: Forge, planned: Plan, chosenBy: ChosenBy, applied: Applied): ReloadReport {
  const outline = outlineOf(forge, planned, chosenBy)
  const session = { id: planned.id, path: planned.successor.path }
  return {
    ...outline,
    session,
    ...resumeOf(forge, planned.source, session, planned.route),
    supersedes: applied.reload.supersedes,
    warnings: [...outline.warnings, ...applied.warnings],
  }
}

/** Makes a new session of the handoff, the latest turns word for word and the red lines. The source is not changed. */
export async function reload(request: ReloadRequest = {}): Promise<ReloadReport> {
  const forge = new Forge(request)
  const options = optionsOf(request, forge)
  return usingSession(forge, request.session, (source, chosenBy) => reloadSession(forge, source, options, chosenBy))
}
