// Forge's mod: it tells `forge mod` what happens in the client and carries out the answers. It decides nothing.
import type { EngineInterface, Register } from 'claude-code'
import { answerCommand } from './commands.ts'
import { isInstalled } from './forge-command.ts'
import { fork, take, tell } from './orders.ts'
import { report, reportNow } from './report.ts'
import { seen } from './seen.ts'

/** How often the gauge is read again while a turn runs. */
const GAUGE_MS = 10_000
const COMMAND = /^forge:(status|reload|handoff|autopilot|start|stop|milestone-\w+|cron-\w+)$/

function look($: EngineInterface): void {
  if (seen.canSwitch) $.clock.after(0, () => void report($, { kind: 'look' }))
}

async function afterTurn($: EngineInterface, isAnswered: boolean, byPerson: boolean): Promise<void> {
  const answer = await report($, { kind: 'turn-ended', isAnswered, byPerson })
  // Where the command has never been found, the plugin's hook has said so.
  if (isInstalled()) tell($, answer)
  await take($, answer.order)
}

/** The compaction waits for this, and goes ahead whatever comes of it. */
async function beforeCompaction($: EngineInterface): Promise<void> {
  let answer = await reportNow($, { kind: 'compacting' })
  while (answer.order?.kind === 'fork') answer = await reportNow($, await fork($, answer.order))
  tell($, answer)
}

export const register: Register = (on) => {
  on('session.start', ($, e, next) => {
    seen.canSwitch = e.isInteractive && e.surface === 'terminal'
    look($)
    if (seen.canSwitch) $.clock.every(GAUGE_MS, () => void (seen.isTurnRunning && look($)))
    return next(e)
  })

  on('session.load', async ($, e, next) => {
    const loaded = await next(e)
    if (loaded.id !== undefined && next.origin.plugin !== $.plugin.name) {
      const isRewound = e.id !== undefined && e.messages !== undefined
      Object.assign(seen, {
        lastReply: undefined,
        jobs: isRewound ? seen.jobs : [],
        isRewound,
        changes: seen.changes + 1,
      })
      look($)
    }
    return loaded
  }).catch((_, e, next) => next(e))

  on('prompt.submit', (_, e, next) => {
    seen.byPerson ||= e.origin.kind === 'composer' || e.origin.kind === 'bridge'
    return next(e)
  }).catch((_, e, next) => next(e))

  on('turn.start', ($, e, next) => {
    if (!e.agentId) {
      Object.assign(seen, { isTurnRunning: true, isRewound: false, changes: seen.changes + 1 })
      // The model, and with it the compaction point, may have changed since the last turn.
      look($)
    }
    return next(e)
  })

  // The mark tells Forge's Stop hook, further down the chain, that the mod will hear of this turn's end.
  on('classic.Stop', async ($, e, next) => {
    seen.jobs = e.session_crons ?? []
    const marked = { ...e, forge_mod: seen.canSwitch && seen.isHeard }
    const result = await next(marked)
    if (!result.block || !marked.forge_mod) return result
    const { order } = await report($, { kind: 'held' })
    return order?.kind === 'end-turn' ? { ...result, block: undefined } : result
  }).catch((_, e, next) => next(e))

  on('turn.complete', ($, e, next) => {
    if (seen.canSwitch && !e.agentId) {
      const isAnswered = e.reason === 'answer'
      void afterTurn($, isAnswered, seen.byPerson)
      Object.assign(seen, { isTurnRunning: false, byPerson: false, lastReply: isAnswered ? e.answer : undefined })
    }
    return next(e)
  })

  on('session.compact', { trigger: 'auto' }, async ($, e, next) => {
    if (seen.canSwitch && !e.agentId) await beforeCompaction($)
    return next(e)
  }).catch((_, e, next) => next(e))

  on('command.run', async ($, e, next) => {
    const name = COMMAND.exec(e.command)?.[1]
    const needsTerminal = name === 'reload' || name === 'handoff'
    if (!name || (needsTerminal && !seen.canSwitch)) return next(e)
    return { text: await answerCommand($, name, e.args.trim()), isTextDisplayOnly: true }
  }).catch((_, e, next) => next(e))

  on('ui.render', { component: 'SessionMode' }, (_, e, next) =>
    next(seen.gauge ? { ...e, props: { ...e.props, modes: [...e.props.modes, seen.gauge] } } : e),
  )
}
