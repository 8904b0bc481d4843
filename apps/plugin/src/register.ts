// Forge's mod: it tells `forge mod` what happens in the client and carries out the answers. It decides nothing.
import type { EngineInterface, Register } from 'claude-code'
import { answerCommand } from './commands.ts'
import { onCompaction, reloadUnderWay, withoutOutdated } from './compaction.ts'
import { isInstalled } from './forge-command.ts'
import { runOrders, showAnswer } from './orders.ts'
import { report, reportsDone } from './report.ts'
import { objectionTo } from './rewind.ts'
import { seen } from './seen.ts'
import { afterToolCall } from './tool-hook.ts'

const COMMAND = /^forge:(status|reload|handoff|autopilot|start|stop|milestone-\w+|cron-\w+)$/

function look($: EngineInterface): void {
  $.clock.after(0, () => void report($, { kind: 'look' }).then((answer) => answer.say && showAnswer($, answer)))
}

async function afterTurn($: EngineInterface, reason: string, byPerson: boolean): Promise<void> {
  const answer = await report($, {
    kind: 'turn-ended',
    isAnswered: reason === 'answer',
    hasFailed: reason === 'error',
    byPerson,
  })
  // Where the command has never been found, the plugin's hook has said so.
  if (isInstalled()) showAnswer($, answer)
  await runOrders($, answer.order)
}

export const register: Register = (on) => {
  on('session.start', ($, e, next) => {
    seen.hasAutopilot = e.isInteractive && e.surface === 'terminal'
    if (seen.hasAutopilot) look($)
    return next(e)
  })

  on('session.load', async ($, e, next) => {
    const skip = next.origin.plugin === 'engine' ? await objectionTo($, e) : undefined
    if (skip) return { skip }
    const loaded = await next(e)
    if (loaded.id !== undefined && next.origin.plugin !== $.plugin.name) {
      const isRewound = e.id !== undefined && e.messages !== undefined
      const jobs = isRewound ? seen.jobs : []
      Object.assign(seen, { lastReply: undefined, jobs, isRewound, changes: seen.changes + 1 })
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
    const marked = { ...e, forge_mod: seen.hasAutopilot && seen.hasForgeAnswered }
    const result = await next(marked)
    if (!result.block || !marked.forge_mod || seen.toolHookFrom === null) return result
    const { order } = await report($, { kind: 'held' })
    return order?.kind === 'end-turn' ? { ...result, block: undefined } : result
  }).catch((_, e, next) => next(e))

  on('classic.PostToolUse', ($, e, next) => afterToolCall($, () => next(e))).catch((_, e, next) => next(e))

  on('turn.complete', async ($, e, next) => {
    // A headless run may exit now, before Forge has recorded a reload in place.
    if (!seen.hasAutopilot && !e.agentId) await reportsDone()
    if (seen.hasAutopilot && !e.agentId) {
      const isAnswered = e.reason === 'answer'
      void afterTurn($, e.reason, seen.byPerson)
      Object.assign(seen, { isTurnRunning: false, byPerson: false, lastReply: isAnswered ? e.answer : undefined })
    }
    return next(e)
  })

  on('session.compact', ($, e, next) => onCompaction($, e, next))

  // As a hook's context, the red lines come after everything that the client attaches again, and after the next prompt.
  on('classic.SessionStart', async (_, e, next) => {
    const reload = e.source === 'compact' && !e.agent_id ? reloadUnderWay() : undefined
    if (!reload) return next(e)
    const marked = { ...e, forge_mod: true }
    const result = await next(marked)
    return reload.redLines
      ? { ...result, additionalContext: [...(result.additionalContext ?? []), reload.redLines] }
      : result
  }).catch((_, e, next) => next(e))

  on('prompt.attachment', { type: 'hook_additional_context' }, (_, e, next) => {
    const text = withoutOutdated(e.text)
    return text === null ? { text } : next({ ...e, text })
  })

  on('command.run', async ($, e, next) => {
    const name = COMMAND.exec(e.command)?.[1]
    const needsTerminal = name === 'reload' || name === 'handoff'
    if (!name || (needsTerminal && !seen.hasAutopilot)) return next(e)
    return { text: await answerCommand($, name, e.args.trim()), isTextDisplayOnly: true }
  }).catch((_, e, next) => next(e))

  on('ui.render', { component: 'SessionMode' }, (_, e, next) =>
    next(seen.gauge ? { ...e, props: { ...e.props, modes: [...e.props.modes, seen.gauge] } } : e),
  )
}
