import { rmSync } from 'node:fs'
import { excerpt, forgeError, say, type Warning } from '@forge/messages'
import {
  Forge,
  folderOf,
  locateSession,
  type SessionAt,
  type SessionRef,
  type SessionRequest,
  withSession,
} from '@forge/sessions'
import { runProgram } from '@forge/system'
import { type Ask, obtainHandoff } from './obtain.ts'
import { type HandoffVersion, versionOf } from './versions.ts'

const TIMEOUT_MINUTES = 10

export interface AskRequest extends SessionRequest {
  /** Left out, the runtime's own headless mode is run on a copy of the session, with no tools. */
  ask?: Ask
}

/** Puts a request to a copy of the session, through the runtime's own headless mode. */
export async function runHeadless(
  forge: Forge,
  file: SessionAt,
  input: string,
  session: SessionRef,
): Promise<{ reply: string } | { problem: string }> {
  const command = file.runtime.askCommand(session)
  const cwd = withSession(file, (opened) => folderOf(forge, opened))
  const ran = await runProgram(command, { cwd, env: forge.env, input, timeoutMs: TIMEOUT_MINUTES * 60_000 })
  for (const path of command.leftovers?.() ?? []) rmSync(path, { recursive: true, force: true })
  const read = command.read(ran.stdout)
  if ('reply' in read) return read
  const ended =
    ran.code === null ? say('ask/stopped', { minutes: TIMEOUT_MINUTES }) : say('ask/exited', { code: ran.code })
  return { problem: excerpt(read.problem || ran.stderr || ended, 400).replace(/\.$/, '') }
}

export function askHeadless(forge: Forge, file: SessionAt): Ask {
  return async (input, session) => {
    const answer = await runHeadless(forge, file, input, session)
    if ('reply' in answer) return answer.reply
    throw forgeError('ask-failed', { runtime: file.runtime.label, problem: answer.problem })
  }
}

/** Has the agent write a handoff now, and stores it. This makes a model call, or two. */
export async function askForHandoff(
  request: AskRequest = {},
): Promise<{ handoff: HandoffVersion; warnings: Warning[] }> {
  const forge = new Forge(request)
  const file = locateSession(forge, request.session)
  const handoff = await obtainHandoff(forge, file, request.ask ?? askHeadless(forge, file))
  return { handoff: versionOf(forge, handoff), warnings: forge.warnings }
}
