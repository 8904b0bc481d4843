import type { Session } from '@forge/runtimes'
import type { Warning } from '@forge/transcript'
import type { Forge } from './forge.ts'
import type { Resume, SessionRef } from './request.ts'
import { folderOf } from './sessions/describe.ts'
import { shellCommandIn } from './shell-command.ts'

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
  const { cwd } = session.origin()
  if (cwd === undefined || folderOf(forge, session) === cwd) return []
  return [
    {
      code: 'folder-missing',
      message: `The session's folder, ${cwd}, does not exist. It will resume in ${forge.cwd}.`,
    },
  ]
}
