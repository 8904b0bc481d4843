import { createHash } from 'node:crypto'
import { lastTurn } from '@forge/pane'
import type { Answer } from '../deciders/answer.ts'
import { decide } from '../deciders/decide.ts'
import { mayAsk } from '../deciders/predictor.ts'
import { questionFor } from '../deciders/question.ts'
import { moveFor } from '../guards/move.ts'
import { permissionProblem, usesIn } from '../guards/permission.ts'
import { asksForSecret } from '../guards/secrets.ts'
import { countKeys } from '../limits.ts'
import { boxOf, fingerprintOf, type Sight } from '../sight.ts'
import { makeMove } from './moves.ts'
import { limited, type Outcome, outcomeOf, type Visit } from './visit.ts'

/** Four questions with a few boxes each, and their review. */
const MOST_STAGES = 16

const PERSONS_OWN: Record<string, string> = {
  trust: 'only you may trust a folder',
  plan: 'approving a plan changes the permission mode',
  dialog: 'Forge does not know this menu',
}

/** Why a screen is not for a decider at all, if it is not. */
function reserved({ forge, memory }: Visit, sight: Sight): string | undefined {
  const { view, project } = sight
  if (view.state === 'menu' && view.menu.kind === 'permission')
    return permissionProblem(usesIn(view.menu, memory.toolUses), forge.config, project)
  if (view.state === 'menu' && view.menu.kind !== 'question') return PERSONS_OWN[view.menu.kind]
  const asked = view.state === 'menu' ? view.menu.body : lastTurn(boxOf(sight)).slice(-6)
  return asksForSecret(asked.join(' ')) ? 'the agent asks for a secret' : undefined
}

/** Skips are cached, failures included, so that one screen is not paid for at every poll. */
async function answerTo(visit: Visit, sight: Sight, isFirst: boolean): Promise<Answer | Outcome> {
  const { forge, memory } = visit
  const question = questionFor(forge, sight)
  const key = createHash('sha256')
    .update(fingerprintOf(sight) + question.session.currentRequest)
    .digest('hex')
  for (const [known, until] of memory.skips) if (until <= Date.now()) memory.skips.delete(known)
  if (memory.skips.has(key)) return { outcome: 'skip-cached' }
  const limit = isFirst ? await limited(visit, 'answer') : undefined
  if (limit) return limit

  const answer = await decide(forge, question, visit.signal)
  const move = 'problem' in answer || answer.action === 'skip' ? undefined : moveFor(sight.view, answer)
  if (!move || move.kind === 'refuse' || visit.dryRun)
    memory.skips.set(key, Date.now() + forge.config['watch.skip_decision_cache_ttl_seconds'] * 1000)
  if ('problem' in answer)
    return { outcome: 'decider-failed', detail: `the decider failed: ${answer.problem}`, needsPerson: true }
  if (!move) return { outcome: 'skip', detail: 'the decider leaves this to you', needsPerson: true, answer }
  if (move.kind === 'refuse') return { outcome: 'refused', detail: move.reason, needsPerson: true, answer }
  return visit.dryRun ? { outcome: 'dry-run', answer } : answer
}

/** Asks the decider and types its answer. The stages of one question are followed through, and count as one response. */
export async function answerPane(visit: Visit): Promise<Outcome | undefined> {
  const { forge, keyboard } = visit
  if (!visit.isAnswering) return undefined
  let { sight } = visit
  const isFresh = sight.live !== undefined && sight.session === undefined
  if (sight.view.state === 'input' && (isFresh || !mayAsk(sight.view.said, forge.config)))
    return { outcome: 'skip-predicted' }

  for (let stage = 1; stage <= MOST_STAGES; stage++) {
    const detail = reserved(visit, sight)
    if (detail) return { outcome: 'for-person', detail, needsPerson: true }
    const answer = await answerTo(visit, sight, stage === 1)
    if ('outcome' in answer) return answer
    // A hook may have spoken of another permission while the decider thought.
    const typed = reserved(visit, sight) ? 'changed' : await makeMove(keyboard, sight, moveFor(sight.view, answer))
    if (typed !== 'changed' && stage === 1) await countKeys(forge, 'answer', sight.pane)
    const isQuestion = ({ view }: Sight): boolean => view.state === 'menu' && view.menu.kind === 'question'
    const next = typed === 'sent' && isQuestion(sight) ? await keyboard.afterKey() : undefined
    if (!next || !isQuestion(next)) return { ...outcomeOf(typed, 'answered'), answer }
    sight = next
  }
  await countKeys(forge, 'answer', sight.pane)
  return { outcome: 'for-person', detail: 'the question did not come to an end', needsPerson: true }
}
