import type { Session } from '@forge/runtimes'
import { ForgeError, type Warning } from '@forge/transcript'
import { Forge } from '../forge.ts'
import { resumeOf } from '../resume.ts'
import { hasConversation, shortId } from '../sessions/describe.ts'
import { usingSession } from '../sessions/find.ts'
import { apply } from './apply.ts'
import { plan } from './plan.ts'
import { outlineOf, type ReloadPlan, type ReloadReport } from './report.ts'
import { optionsOf, type ReloadOptions, type ReloadRequest } from './request.ts'
import { alreadyReloaded, successionOf } from './succession.ts'

function requireConversation(source: Session): void {
  if (hasConversation(source)) return
  const message = `${source.path} holds no prompt and no finished reply. Pick another from "forge sessions".`
  throw new ForgeError('no-conversation', message)
}

function noHandoff(source: Session): ForgeError {
  return new ForgeError(
    'no-handoff',
    `No handoff for session ${shortId(source.id)}, so nothing was written.\n` +
      '  forge reload --inject FILE   use your own\n' +
      '  forge reload --no-handoff    go on without one',
    { kind: 'refused' },
  )
}

/** The rules that would stop this reload, the weightiest first. */
function refusals(forge: Forge, source: Session, options: ReloadOptions): ForgeError[] {
  const succession = options.force ? undefined : successionOf(forge.lineages(), source)
  return [
    ...(succession?.kind === 'taken' ? [alreadyReloaded(succession)] : []),
    ...(options.injected || options.noHandoff ? [] : [noHandoff(source)]),
  ]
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
    const succession = successionOf(forge.lineages(), source)
    const outline = outlineOf(forge, plan(forge, source, options), chosenBy)
    return {
      ...outline,
      supersedes: succession.kind === 'supersedes' ? succession.earlier.to.id : null,
      warnings: [...outline.warnings, ...refusals(forge, source, options).map(asWarning)],
    }
  })
}

/** Makes a new session of the handoff, the latest turns word for word and the red lines. The source is not changed. */
export async function reload(request: ReloadRequest = {}): Promise<ReloadReport> {
  const forge = new Forge(request)
  const options = optionsOf(request, forge)
  return usingSession(forge, request.session, async (source, chosenBy) => {
    requireConversation(source)
    const [refusal] = refusals(forge, source, options)
    if (refusal) throw refusal

    const planned = plan(forge, source, options)
    const applied = await apply(forge, planned)
    const outline = outlineOf(forge, planned, chosenBy)
    const session = { id: planned.id, path: planned.successor.path }
    return {
      ...outline,
      session,
      ...resumeOf(forge, source, session),
      supersedes: applied.reload.supersedes,
      warnings: [...outline.warnings, ...applied.warnings],
    }
  })
}
