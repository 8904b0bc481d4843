import { toggleFor } from '@forge/config'
import { say } from '@forge/messages'
import { fingerprintOf } from '../pane-snapshot.ts'
import { type ActorContext, type Outcome, outcomeOf, submitAs } from './actor-context.ts'

const LONGEST_WAIT_MS = 30 * 60_000
const CARRY_ON = '[Forge: an API error or a usage limit stopped your last turn. Carry on from where you were.]'

/**
 * When an API error has stopped the agent, waits and then tells it to carry on. Each further error doubles the wait.
 */
export async function recoverPane(context: ActorContext): Promise<Outcome | undefined> {
  const { forge, snapshot, memory } = context
  const { view } = snapshot
  const isWanted = context.isAnswering || toggleFor(forge, 'autopilot', snapshot.project)?.on === true
  if (view.state === 'menu' && view.menu.kind === 'dialog' && isWanted && !context.dryRun) {
    // At a limit the client offers to wait, beside ways to pay.
    const waiting = view.menu.options.find(({ purpose }) => purpose === 'wait')?.number
    return waiting
      ? { ...outcomeOf(await context.keyboard.press(snapshot, waiting), 'chose-to-wait'), againMs: 5000 }
      : undefined
  }
  const stoppage =
    view.state === 'input' ? snapshot.runtime.screen.stoppageIn(view.said, memory.ending?.error, Date.now()) : undefined
  if (!stoppage) return undefined
  if (stoppage.kind === 'lasting' || !isWanted)
    return { outcome: 'stopped', detail: say('watch/api-error'), needsPerson: isWanted }

  const screen = fingerprintOf(snapshot)
  if (memory.stoppage?.screen !== screen) {
    const firstWaitMs = forge.config['watch.api_error_wait_seconds'] * 1000
    const waitMs = Math.min(firstWaitMs * 2 ** memory.stoppages++, LONGEST_WAIT_MS)
    memory.stoppage = { screen, until: (stoppage.kind === 'limit' && stoppage.endsAt) || Date.now() + waitMs }
  }
  const { until } = memory.stoppage
  const detail = say('watch/until', { time: new Date(until).toISOString() })
  if (Date.now() < until) return { outcome: 'waiting', detail, againMs: until - Date.now() }
  const outcome = await submitAs(context, 'answer', CARRY_ON, 'told-to-carry-on')
  if (outcome.outcome === 'told-to-carry-on') Object.assign(memory, { stoppage: undefined, ending: undefined })
  return outcome
}
