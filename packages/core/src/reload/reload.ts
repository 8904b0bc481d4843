import { ForgeError, shortId, type Warning } from '@forge/messages'
import type { Session } from '@forge/runtimes'
import { Forge } from '../context/forge.ts'
import { requireConversation } from '../sessions/describe.ts'
import { type ChosenBy, usingSession } from '../sessions/find.ts'
import { resumeOf } from '../sessions/resume.ts'
import { type Applied, apply } from './apply.ts'
import { type Plan, plan } from './plan.ts'
import { outlineOf, type ReloadPlan, type ReloadReport } from './report.ts'
import { optionsOf, type ReloadOptions, type ReloadRequest } from './request.ts'
import { alreadyReloaded, successionOf } from './succession.ts'

function lacksHandoff({ source, handoff, options }: Plan): ForgeError | undefined {
  if (options.noHandoff || 'text' in handoff) return undefined
  const id = shortId(source.id)
  const [code, cause] =
    handoff.kind === 'stale'
      ? ['stale-handoff', `The handoff of session ${id} was written too far back, or on a branch that was rewound`]
      : ['no-handoff', `No handoff for session ${id}`]
  const message = [
    `${cause}, so nothing was written.`,
    '  forge reload --ask           have the agent write one now',
    '  forge reload --inject FILE   use your own',
    '  forge reload --no-handoff    go on without one',
  ]
  return new ForgeError(code, message.join('\n'), { kind: 'refused' })
}

/** The rules that would stop a reload, the weightiest first. */
function refusals(forge: Forge, planned: Plan): ForgeError[] {
  const succession = planned.options.force ? undefined : successionOf(forge.lineages(), planned.source)
  const taken = succession?.kind === 'taken' ? alreadyReloaded(succession) : undefined
  return [taken, lacksHandoff(planned)].filter((refusal) => refusal !== undefined)
}

function asWarning({ code, message }: ForgeError): Warning {
  return { code, message: message.replace(', so nothing was written.', ', so a real run would be refused.') }
}

/** What `reload` would do. Writes nothing, and reports as a warning any rule that would stop it. */
export async function planReload(request: ReloadRequest = {}): Promise<ReloadPlan> {
  const forge = new Forge(request)
  const options = optionsOf(request, forge)
  return usingSession(forge, request.session, (source, chosenBy) => {
    requireConversation(source)
    const planned = plan(forge, source, options)
    const succession = successionOf(forge.lineages(), source)
    const outline = outlineOf(forge, planned, chosenBy)
    return {
      ...outline,
      supersedes: succession.kind === 'supersedes' ? succession.earlier.to.id : null,
      warnings: [...outline.warnings, ...refusals(forge, planned).map(asWarning)],
    }
  })
}

export async function reloadSession(
  forge: Forge,
  source: Session,
  options: ReloadOptions,
  chosenBy: ChosenBy,
): Promise<ReloadReport> {
  requireConversation(source)
  const planned = plan(forge, source, options)
  const [refusal] = refusals(forge, planned)
  if (refusal) throw refusal

  return reportOf(forge, planned, chosenBy, await apply(forge, planned))
}

export function reportOf(forge: Forge, planned: Plan, chosenBy: ChosenBy, applied: Applied): ReloadReport {
  const outline = outlineOf(forge, planned, chosenBy)
  const session = { id: planned.id, path: planned.successor.path }
  return {
    ...outline,
    session,
    ...resumeOf(forge, planned.source, session),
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
