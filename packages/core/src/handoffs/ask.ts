import { rmSync } from 'node:fs'
import { excerpt, forgeError, say, type Warning } from '@forge/messages'
import { type AskCommand, mayBeOverflow, overflowIn, type Route } from '@forge/runtimes'
import {
  Forge,
  folderOf,
  locateSession,
  overflowOf,
  type SessionAt,
  type SessionRef,
  type SessionRequest,
  whileOpen,
} from '@forge/sessions'
import { runProgram } from '@forge/system'
import { consultDatabase } from '../sessions/database.ts'
import { type Ask, obtainHandoff } from './obtain.ts'
import { withShortCopy } from './short-copy.ts'
import { type HandoffVersion, versionOf } from './versions.ts'

const TIMEOUT_MINUTES = 10
const CHECK_MS = 30_000

export interface AskRequest extends SessionRequest {
  /** Left out, the runtime's own headless mode is run on a copy of the session, with no tools. */
  ask?: Ask
  /** Ask even where the request would not, or might not, reach the session's own provider. */
  anyProvider?: boolean
}

type Answer = { reply: string } | { problem: string }

async function run(forge: Forge, command: AskCommand, cwd: string, input: string): Promise<Answer> {
  const ran = await runProgram(command, { cwd, env: forge.env, input, timeoutMs: TIMEOUT_MINUTES * 60_000 })
  for (const path of command.leftovers?.() ?? []) rmSync(path, { recursive: true, force: true })
  const read = command.read(ran.stdout)
  if ('reply' in read) return read
  const ended =
    ran.code === null ? say('ask/stopped', { minutes: TIMEOUT_MINUTES }) : say('ask/exited', { code: ran.code })
  return { problem: excerpt(read.problem || ran.stderr || ended, 400).replace(/\.$/, '') }
}

async function problemWith({ env }: Forge, { problem, check }: Route, cwd: string): Promise<Route['problem']> {
  if (problem || !check) return problem
  return check.problemIn((await runProgram(check, { cwd, env, input: check.input, timeoutMs: CHECK_MS })).stdout)
}

/** Puts a request to a copy of the session, through the runtime's own headless mode and the session's own provider. */
export function runHeadless(forge: Forge, file: SessionAt, input: string, anyProvider = false): Promise<Answer> {
  return whileOpen(file, async (session) => {
    const { database, route } = await consultDatabase(forge, session)
    const cwd = folderOf(forge, session)
    const problem = anyProvider ? undefined : await problemWith(forge, route, cwd)
    if (problem) throw problem
    const ask = (target: SessionRef): Promise<Answer> => run(forge, file.runtime.askCommand(target, route), cwd, input)
    if (overflowOf(session).hasOverflowed) return withShortCopy(forge, session, { database }, ask)
    const answer = await ask(session)
    if ('reply' in answer || !mayBeOverflow(answer.problem)) return answer
    return withShortCopy(forge, session, { database, ...overflowIn(answer.problem) }, ask)
  })
}

/** Has a caller's `ask` go to a shortened copy of a session that has overflowed. */
export function evenAfterOverflow(forge: Forge, file: SessionAt, ask: Ask): Ask {
  return (request, target) =>
    whileOpen(file, async (session) => {
      if (!overflowOf(session).hasOverflowed) return ask(request, target)
      return withShortCopy(forge, session, await consultDatabase(forge, session), (copy) => ask(request, copy))
    })
}

export function askHeadless(forge: Forge, file: SessionAt, anyProvider?: boolean): Ask {
  return async (input) => {
    const answer = await runHeadless(forge, file, input, anyProvider)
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
  const handoff = await obtainHandoff(
    forge,
    file,
    request.ask ? evenAfterOverflow(forge, file, request.ask) : askHeadless(forge, file, request.anyProvider),
  )
  return { handoff: versionOf(forge, handoff), warnings: forge.warnings }
}
