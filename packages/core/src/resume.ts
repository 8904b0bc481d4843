import type { Command, Session } from '@forge/runtimes'
import type { Warning } from '@forge/transcript'
import type { Forge } from './forge.ts'
import type { Resume, SessionRef } from './request.ts'
import { folderOf } from './sessions/describe.ts'
import { shellCommand } from './shell-command.ts'

/** A line for the shell that runs a command in a folder. */
export function resumeIn(folder: string | undefined, command: Command): string {
  const change =
    folder === undefined
      ? ''
      : `${shellCommand({ program: 'cd', args: [folder] })}${process.platform === 'win32' ? ';' : ' &&'} `
  return change + shellCommand(command)
}

/** How to resume `target`, which is `session` itself or lies beside it. */
export function resumeOf(
  forge: Forge,
  session: Session,
  target: SessionRef,
): { resume: Resume; resumeCommand: string } {
  const command = session.runtime.resumeCommand(target)
  const cwd = folderOf(forge, session)
  return { resume: { ...command, cwd }, resumeCommand: resumeIn(cwd === forge.cwd ? undefined : cwd, command) }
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
