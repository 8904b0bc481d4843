import { join } from 'node:path'
import { isRecord } from '@forge/system'
import { positive } from '../records.ts'
import type { Host, Window, WindowHints } from '../runtime.ts'
import { layeredSettings, merged, type Settings, settingsAt } from '../settings.ts'

export const USUAL_WINDOW = 200_000
const EMERGENCY = 92
const PRE_MESSAGE = 80

export function percentIn({ env }: Settings, name: string): number | undefined {
  const percent = positive(env[name])
  return percent !== undefined && percent <= 100 ? percent : undefined
}

export function windowInEnvironment({ env }: Settings): number | undefined {
  const tokens = positive(env.CODEBUDDY_AUTO_COMPACT_WINDOW)
  return tokens && Math.min(Math.max(tokens, 100_000), 1_000_000)
}

/** A session does not record its window, and only a custom model's is in a file. */
function windowInModels(folders: string[], model: string): number | undefined {
  const models = folders.flatMap((folder) => settingsAt(join(folder, 'models.json')).values.models).filter(isRecord)
  return positive(models.findLast(({ id }) => id === model.replace(/^custom-local:/, ''))?.maxInputTokens)
}

export function codeBuddyWindow(
  host: Host,
  folder: string,
  project: string | undefined,
  model: string | undefined,
  { configured }: WindowHints,
): Window {
  const inProject = project && join(project, '.codebuddy')
  const settings = merged(host, layeredSettings(folder, inProject))
  const set =
    windowInModels(inProject ? [folder, inProject] : [folder], model ?? `${settings.values.model}`) ??
    windowInEnvironment(settings)
  const tokens = configured ?? set ?? USUAL_WINDOW
  const isEager = /^(1|true)$/.test(`${settings.env.CODEBUDDY_PRE_MESSAGE_COMPACT}`)
  const percent = Math.min(
    percentIn(settings, 'CODEBUDDY_AUTOCOMPACT_PCT_OVERRIDE') ?? EMERGENCY,
    isEager ? (percentIn(settings, 'CODEBUDDY_PRE_MESSAGE_COMPACT_PCT') ?? PRE_MESSAGE) : 100,
  )
  const source = configured ? 'config' : set ? 'runtime-settings' : 'default'
  return { tokens, source, compactsAt: Math.floor((tokens * percent) / 100) }
}
