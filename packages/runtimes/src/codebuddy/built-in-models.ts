import { existsSync } from 'node:fs'
import { delimiter, dirname, isAbsolute, join } from 'node:path'
import { isRecord, namesIn, realPath } from '@forge/system'
import { listedSize, type Size, SMALL_WINDOW } from '../model-size.ts'
import { positive } from '../records.ts'
import type { Host } from '../runtime.ts'
import { settingsAt } from '../settings.ts'
import { engineAbove } from './hooks.ts'

/**
 * Where the engine's package may lie: around its script, or on Windows beside the command that npm makes. The PATH is
 * walked here, since the library for that would slow every hook's start.
 */
function packageFolders({ env }: Host): string[] {
  const commands = `${env.PATH ?? env.Path ?? ''}`.split(delimiter).map((folder) => join(folder, 'codebuddy'))
  const onPath = commands.find((path) => isAbsolute(path) && existsSync(path))
  const folders = [engineAbove()?.args[1], onPath].flatMap((path) =>
    path
      ? [dirname(dirname(realPath(path))), join(dirname(path), 'node_modules', '@tencent-ai', 'codebuddy-code')]
      : [],
  )
  return [...new Set(folders)]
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
