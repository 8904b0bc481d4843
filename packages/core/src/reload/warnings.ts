import { oversizedPacket, oversizedRedLines } from '@forge/handoff'
import type { Warning } from '@forge/messages'
import type { Forge } from '../context/forge.ts'
import { folderWarnings } from '../sessions/resume.ts'
import type { ContentsPlan, Plan } from './plan.ts'

function when(condition: boolean, code: string, message: string): Warning[] {
  return condition ? [{ code, message }] : []
}

function sizeWarnings({ options, retain, startTokens, roomTokens, gateTokens, counts }: ContentsPlan): Warning[] {
  const smallest =
    counts.steps <= 1 ? 'Even the smallest tail is too large' : 'Try a smaller --retain, or --squash-tools'
  return [
    ...when(
      options.retain === undefined && retain < options.defaultRetain,
      'retain-shrunk',
      `The default retain was lowered to ${retain}, to leave the new session room before its gate point of ${gateTokens}.`,
    ),
    ...when(
      startTokens > roomTokens,
      'starts-full',
      `The new session will start with about ${startTokens} tokens against a gate point of ${gateTokens}, ` +
        `and so will soon be full again. ${smallest}.`,
    ),
  ]
}

function thinkingWarnings({ source, counts }: ContentsPlan): Warning[] {
  const model = source.model()
  return [
    ...when(
      counts.thinking.kept > 0 && model.thinking === 'bound',
      'thinking-bound',
      `${model.id} binds thinking to everything before it, so the API may refuse or ignore the thinking that was kept.`,
    ),
    ...when(
      counts.doubtful > 0,
      'thinking-unsigned',
      "Some kept thinking has no signature or is another vendor's, and Claude refuses such blocks. --thinking drop removes it.",
    ),
  ]
}

/** Those that apply to a reload of either kind. */
export function contentWarnings(forge: Forge, plan: ContentsPlan): Warning[] {
  const { source, tail } = plan
  const first = tail.kind === 'whole' ? undefined : (tail.opener ?? tail.body[0])
  return [
    ...source.warningsFrom(first?.segment.rows[0]?.offset ?? 0),
    ...when(
      source.hasGrown(),
      'source-grew',
      'The session grew while it was read. What was added is not in the new session; reload again to bring it along.',
    ),
    ...when(
      tail.kind === 'step' && !tail.opener,
      'prompt-not-found',
      'No typed prompt lies within 16 MB before the cut, so the tail begins without one.',
    ),
    ...when(
      plan.handoff.kind === 'stored' && plan.handoff.movedCut,
      'cut-moved',
      'The tail is longer than the retain, so that it reaches back to where the handoff was written.',
    ),
    ...sizeWarnings(plan),
    ...thinkingWarnings(plan),
    ...oversizedPacket(plan.packet, forge.config['handoff.summary_budget']),
    ...oversizedRedLines(plan.redLines),
  ]
}

export function warningsOf(forge: Forge, plan: Plan): Warning[] {
  return [
    ...contentWarnings(forge, plan),
    ...plan.successor.warnings,
    ...folderWarnings(forge, plan.source),
    ...forge.warnings,
  ]
}

/** Autopilot leaves these out, since nearly every one of its reloads would give them. */
const UNREMARKABLE = ['retain-shrunk', 'cut-moved', 'unfinished-step', 'source-grew']

export function remarkable(warnings: Warning[]): Warning[] {
  return warnings.filter(({ code }) => !UNREMARKABLE.includes(code))
}
