import type { Config } from '@forge/config'
import { NOTE_BUDGET } from '@forge/handoff'
import { readSessionRecord } from '@forge/history'
import type { Runtime, Window } from '@forge/runtimes'
import { type Check, fail, ok, warn } from '@forge/setup'
import type { Forge } from '../context/forge.ts'
import { contextOf, gateOf, limitsOf, START_SHARE, startupTokensOf } from '../sessions/gauge.ts'
import { projectConversations, withSession } from '../sessions/scan.ts'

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

function roomFix(window: WindowHere, config: Config): string {
  const most = Math.min(config['handoff.summary_budget'], window.tokens)
  for (let budget = most - (most % BUDGET_STEP); budget > 0; budget -= BUDGET_STEP) {
    if (!isCramped(window, { ...config, 'handoff.summary_budget': budget }))
      return `Set handoff.summary_budget to ${budget}, or use a larger window.`
  }
  return 'Raise the gate point, or use a larger window.'
}

/** That of the project's latest session, else of a new one. */
function windowHere(forge: Forge, runtime: Runtime, configured: number | undefined): WindowHere {
  for (const found of projectConversations(forge)) {
    if (found.runtime.name !== runtime.name) continue
    return withSession(found, (session) => {
      const config = { ...forge.config, 'gate.window': configured }
      const { window } = limitsOf(session, config, readSessionRecord(forge.home, session.id), contextOf(session).tokens)
      return { ...window, startupTokens: startupTokensOf(session) }
    })
  }
  return { ...runtime.defaultWindow(forge.cwd, { configured }), startupTokens: USUAL_STARTUP }
}

export function checkGate(forge: Forge, runtime: Runtime): Check {
  const window = windowHere(forge, runtime, forge.config['gate.window'])
  const own = windowHere(forge, runtime, undefined)
  const { tokens, source } = gateOf(window, forge.config)
  const figures = `The gate point is ${tokens}, and ${runtime.label} compacts at ${window.compactsAt} of ${window.tokens}.`

  if (own.source !== 'default' && tokens >= own.compactsAt) {
    const message = `gate.window puts the gate point at ${tokens}, but ${runtime.label} would compact at ${own.compactsAt}.`
    return fail('gate', message, 'Lower or remove gate.window.')
  }
  if (isCramped(window, forge.config)) {
    const message = `${figures} That leaves a new session little room beside a full summary, so autopilot may stop.`
    return warn('gate', message, [roomFix(window, forge.config), window.advice ?? []].flat().join(' '))
  }
  if (window.advice) return warn('gate', figures, window.advice)
  if (window.source === 'default') {
    return warn('gate', `${figures} That window is a guess.`, 'Set gate.window to what the model holds.')
  }
  if (source === 'compaction' && forge.config['gate.tokens'] !== undefined) {
    const message = `${figures} gate.tokens leaves too little room before that, and is not followed.`
    return warn('gate', message, `Set gate.tokens to ${tokens} or less.`)
  }
  return ok('gate', figures)
}
