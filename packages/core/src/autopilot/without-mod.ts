import type { Warning } from '@forge/messages'
import { Forge, hasLatestHandoff, locateSession, usingSession, withSession } from '@forge/sessions'
import { askHeadless } from '../handoffs/ask.ts'
import { obtainHandoff } from '../handoffs/obtain.ts'
import { reloadSession } from '../reload/reload.ts'
import { automaticWarnings } from '../reload/report.ts'
import { automaticOptionsOf, type ReloadRequest } from '../reload/request.ts'
import { successionOf } from '../reload/succession.ts'
import { readCommandWords } from './command-words.ts'

/** The handoff and the reload of `/forge:reload` where no mod can switch. The person then types `line`. */
export async function reloadWithoutMod(
  request: Pick<ReloadRequest, 'session' | 'cwd' | 'env'> & { words?: string },
): Promise<{ line: string; warnings: Warning[] }> {
  const forge = new Forge(request)
  const { retain, focus } = readCommandWords(request.words)
  const options = { ...automaticOptionsOf({ retain }, forge), trigger: 'manual' } as const
  const file = locateSession(forge, request.session)
  const needsHandoff = withSession(
    file,
    (session) =>
      successionOf(forge, session).kind !== 'taken' && (focus !== undefined || !hasLatestHandoff(forge, session)),
  )
  if (needsHandoff) await obtainHandoff(forge, file, askHeadless(forge, file), focus)
  const report = await usingSession(forge, file.path, (source) => reloadSession(forge, source, options, 'name'))
  return {
    line: file.runtime.autopilot?.switchLine(report.session.id) ?? report.resumeCommand,
    warnings: automaticWarnings(report),
  }
}
