import { readGateState } from '@forge/history'
import type { Runtime, Window } from '@forge/runtimes'
import type { Forge } from '../forge.ts'
import { contextOf, gateOf, isCramped, limitsOf, startupTokensOf } from '../gauge.ts'
import { projectConversations, withSession } from '../sessions/scan.ts'
import { type Check, fail, ok, warn } from './check.ts'

/** That of the project's latest session, else of a new one. */
function windowHere(
  forge: Forge,
  runtime: Runtime,
  configured: number | undefined,
): Window & { startupTokens: number } {
  for (const found of projectConversations(forge)) {
    if (found.runtime.name !== runtime.name) continue
    return withSession(found, (session) => {
      const config = { ...forge.config, 'gate.window': configured }
      const { window } = limitsOf(session, config, readGateState(forge.home, session.id), contextOf(session).tokens)
      return { ...window, startupTokens: startupTokensOf(session) }
    })
  }
  return { ...runtime.defaultWindow(forge.cwd, { configured }), startupTokens: 0 }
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
  if (isCramped(tokens, window.startupTokens)) {
    const fix = window.advice ?? 'Raise the gate point or the window, or lower handoff.summary_budget.'
    return warn('gate', `${figures} That leaves little room after what a session starts with.`, fix)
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
