import type { Warning } from '@forge/messages'
import type { Session } from '@forge/runtimes'
import { shellCommandIn } from '@forge/system'
import type { Forge } from '../context/forge.ts'
import type { Resume, SessionRef } from '../context/request.ts'
import { folderOf } from './describe.ts'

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
