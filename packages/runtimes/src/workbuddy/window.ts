import { join } from 'node:path'
import { forgeError } from '@forge/messages'
import { parseObject, readText } from '@forge/system'
import { builtInSize, smallListedSize } from '../codebuddy/built-in-models.ts'
import { fromSettings, percentIn, windowInEnvironment } from '../codebuddy/window.ts'
import { GUESS, type Size, withinOverflow } from '../model-size.ts'
import { positive } from '../records.ts'
import type { Host, Window, WindowHints } from '../runtime.ts'
import { layeredSettings, merged } from '../settings.ts'

// As desktop builds are reported to compact. Neither figure can be read from the app, and nor can Max Mode.
const PRE_MESSAGE = 50
const EMERGENCY = 90

/** The file of the hand-made handoff hook that many WorkBuddy users have. Its threshold is a share or a percentage. */
function earlierConfig(folder: string): { threshold?: number; contextWindow?: number } {
  for (const path of [join(folder, 'hooks'), folder].map((place) => join(place, 'handoff.config.json'))) {
    const text = readText(path)
    if (text === undefined) continue
    const values = parseObject(text)
    const [threshold, contextWindow] = [values?.threshold, values?.contextWindow].map((value) =>
      value === undefined || value === null ? undefined : (positive(value) ?? Number.NaN),
    )
    if (!values || Number.isNaN(threshold) || Number.isNaN(contextWindow) || (threshold ?? 0) > 100)
      throw forgeError('bad-config/workbuddy', { path, isJson: values })
    return { threshold: threshold && threshold > 1 ? threshold / 100 : threshold, contextWindow }
  }
  return {}
}

export function workBuddyWindow(
  host: Host,
  folder: string,
  project: string | undefined,
  model: string,
  hints: WindowHints,
): Window {
  const settings = merged(host, layeredSettings(folder, project && join(project, '.workbuddy')))
  const { threshold, contextWindow } = earlierConfig(folder)
  const configured = hints.configured ?? contextWindow
  const set = positive(settings.values.autoCompactWindow) ?? windowInEnvironment(settings)
  // The app gives a large model its whole window only in Max Mode.
  const known = [builtInSize(host, model), smallListedSize(model)].find((size) => size && size.tokens < GUESS.tokens)
  const { tokens, source }: Size = configured
    ? { tokens: configured, source: 'config' }
    : withinOverflow(fromSettings(set) ?? known ?? GUESS, hints)
  const raised = percentIn(settings, 'CODEBUDDY_PRE_MESSAGE_COMPACT_PCT')
  const percent = Math.min(
    raised ?? PRE_MESSAGE,
    percentIn(settings, 'CODEBUDDY_AUTOCOMPACT_PCT_OVERRIDE') ?? EMERGENCY,
  )
  return {
    tokens,
    source,
    compactsAt: Math.floor((tokens * percent) / 100),
    threshold,
    advice: raised === undefined ? 'workbuddy/window-advice' : undefined,
  }
}
