import { basename, join } from 'node:path'
import type { Warning } from '@forge/messages'
import type { Command } from '@forge/system'
import { endpointOf } from '../endpoint.ts'
import type { HookDialect } from '../hooks.ts'
import type { Host, Runtime, Window, WindowHints } from '../runtime.ts'
import { layeredSettings, merged } from '../settings.ts'

/** What differs between the products that are built on CodeBuddy's engine. */
export interface Edition extends Pick<Runtime, 'name' | 'label' | 'versionCommand' | 'isLive' | 'currentId'> {
  /** The engine's config folder. */
  folder: string
  host: Host
  /** Starts the engine on that folder. */
  engine: Command
  window(project: string | undefined, model: string | undefined, hints: WindowHints): Window
  hooks: HookDialect
  reloadWarnings: Warning[]
}

/** The name of a project's folder of sessions. */
export function slugOf(path: string): string {
  return path.replace(/[/\\:-]+/g, '-').replace(/^-|-$/g, '')
}

/** The desktop app gives the engine its own folder through the variable that otherwise moves CodeBuddy's. */
export function runsInWorkBuddy({ env }: Host): boolean {
  return basename(env.CODEBUDDY_CONFIG_DIR ?? '') === '.workbuddy'
}

/** Where a new run in `project` would send the requests of a built-in model, unless that is the usual place. */
export function endpointIn({ host, folder }: Edition, project: string | undefined): string | undefined {
  return endpointOf(
    merged(host, layeredSettings(folder, project && join(project, '.codebuddy'))).env.CODEBUDDY_BASE_URL,
  )
}
