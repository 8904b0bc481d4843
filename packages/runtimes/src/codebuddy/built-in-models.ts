import { dirname, join } from 'node:path'
import { findProgram, isRecord, namesIn, realPath } from '@forge/system'
import { listedSize, type Size, SMALL_WINDOW } from '../model-size.ts'
import { positive } from '../records.ts'
import type { Host } from '../runtime.ts'
import { settingsAt } from '../settings.ts'
import { engineAbove } from './hooks.ts'

/** Where the engine's package may lie: around its script, or on Windows beside the command that npm makes. */
function packageFolders({ env }: Host): string[] {
  const programs = [engineAbove()?.args[1], findProgram('codebuddy', env)].filter((path) => path !== undefined)
  return programs.flatMap((path) => [
    dirname(dirname(realPath(path))),
    join(dirname(path), 'node_modules', '@tencent-ai', 'codebuddy-code'),
  ])
}

function windowsIn(folder: string, model: string): number[] {
  const products = namesIn(folder).filter((name) => /^product.*\.json$/.test(name))
  const models = products.flatMap((name) => settingsAt(join(folder, name)).values.models).filter(isRecord)
  return models.flatMap(({ id, maxInputTokens }) => (id === model && positive(maxInputTokens)) || [])
}

/** What the engine's product files give one of its own models: the least, since Forge cannot tell the edition. */
export function builtInSize(host: Host, model: string): Size | undefined {
  const windows = model ? packageFolders(host).flatMap((folder) => windowsIn(folder, model)) : []
  return windows.length > 0 ? { tokens: Math.min(...windows), source: 'model' } : undefined
}

/** The engine serves many models with less than their vendors do, so the public table can only lower the guess. */
export function smallListedSize(model: string): Size | undefined {
  const listed = listedSize(model)
  return listed && listed.tokens < SMALL_WINDOW ? listed : undefined
}
