import type { Config } from '@forge/config'
import { NOTE_BUDGET } from '@forge/handoff'
import { readSessionRecord } from '@forge/history'
import { say } from '@forge/messages'
import type { Runtime, Window } from '@forge/runtimes'
import {
  contextOf,
  type Forge,
  gateOf,
  isGuess,
  limitsOf,
  projectConversations,
  START_SHARE,
  startupTokensOf,
  withSession,
} from '@forge/sessions'
import { isOnPath, runProgram } from '@forge/system'
import { type Check, fail, ok, warn } from './check.ts'

/** What a runtime is taken to start with, where no session shows it. */
const USUAL_STARTUP = 20_000
const USEFUL_TAIL = 10_000
const BUDGET_STEP = 2000

type WindowHere = Window & { startupTokens: number }

/** As for the gate point, a handoff is reckoned at a token a character. */
function isCramped(window: WindowHere, config: Config): boolean {
  const start = window.startupTokens + config['handoff.summary_budget'] + NOTE_BUDGET + USEFUL_TAIL
  return start > gateOf(window, config).tokens * START_SHARE
}

/** The largest summary budget that would leave room, if any would. */
function roomyBudget(window: WindowHere, config: Config): number | undefined {
  const most = Math.min(config['handoff.summary_budget'], window.tokens)
  for (let budget = most - (most % BUDGET_STEP); budget > 0; budget -= BUDGET_STEP)
    if (!isCramped(window, { ...config, 'handoff.summary_budget': budget })) return budget
  return undefined
}

/** That of the project's latest session, else of a new one. */
function windowHere(forge: Forge, runtime: Runtime, configured: number | undefined): WindowHere {
  for (const found of projectConversations(forge)) {
    if (found.runtime.name !== runtime.name) continue
    return withSession(found, (session) => {
      const config = { ...forge.config, 'gate.window': configured }
      const { window } = limitsOf(
        session,
        config,
        readSessionRecord(forge.home, session.id),
        contextOf(session).accepted,
      )
      return { ...window, startupTokens: startupTokensOf(session) }
    })
  }
  return { ...runtime.defaultWindow(forge.cwd, { configured }), startupTokens: USUAL_STARTUP }
}

/** Asks the runtime for a new session's window. A smaller one than Forge's comes from a setting that Forge has missed. */
export async function checkWindow({ cwd, env }: Forge, runtime: Runtime): Promise<Check[]> {
  const { windowQuery: query, label } = runtime
  if (!query || !isOnPath(query.program, env)) return []
  const told = query.read((await runProgram(query, { cwd, env, input: query.input, timeoutMs: 10_000 })).stdout)
  const { tokens } = runtime.defaultWindow(cwd, { configured: undefined })
  return told && told < tokens ? [warn('gate/differs', { label, told, tokens })] : []
}

export function checkGate(forge: Forge, runtime: Runtime): Check {
  const window = windowHere(forge, runtime, forge.config['gate.window'])
  const own = windowHere(forge, runtime, undefined)
  const { tokens, source } = gateOf(window, forge.config)
  const { label } = runtime
  const figures = say(window.windowToSet ? 'doctor/model-figures' : 'doctor/gate-figures', {
    tokens,
    label,
    compactsAt: window.compactsAt,
    window: window.tokens,
  })
  const advice = window.advice && say(window.advice)

  if (own.source !== 'default' && tokens >= own.compactsAt)
    return fail('gate/too-late', { tokens, label, compactsAt: own.compactsAt })
  if (isCramped(window, forge.config))
    return warn('gate/cramped', { figures, budget: roomyBudget(window, forge.config), advice })
  if (advice) return warn('gate/advice', { figures, advice })
  if (isGuess(window)) return warn('gate/guess', { figures })
  const isIgnored = source === 'compaction' && forge.config['gate.tokens'] !== undefined
  return isIgnored ? warn('gate/ignored', { figures, tokens }) : ok('gate/fine', { figures })
}
