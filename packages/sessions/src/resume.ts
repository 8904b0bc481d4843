import type { Warning } from '@forge/messages'
import { warning } from '@forge/messages'
import type { Session } from '@forge/runtimes'
import { shellCommandIn } from '@forge/system'
import type { Forge } from './forge.ts'
import { folderOf, projectOf } from './places.ts'
import type { Resume, SessionRef } from './request.ts'

/** How to resume `target`, which is `session` itself or lies beside it. */
export function resumeOf(
  forge: Forge,
  session: Session,
  target: SessionRef,
): { resume: Resume; resumeCommand: string } {
  const command = session.runtime.resumeCommand(target)
  const cwd = folderOf(forge, session)
  return { resume: { ...command, cwd }, resumeCommand: shellCommandIn(cwd === forge.cwd ? undefined : cwd, command) }
}

export function folderWarnings(forge: Forge, session: Session): Warning[] {
  const cwd = projectOf(forge, session)
  if (cwd === undefined || folderOf(forge, session) === cwd) return []
  return [warning('folder-missing', { folder: cwd, cwd: forge.cwd })]
}
