import type { PaneState, Screen } from '@forge/pane'
import { statOf } from '@forge/system'
import { withLineFile } from '@forge/transcript'
import { claude } from './claude/runtime.ts'
import { codeBuddy } from './codebuddy/runtime.ts'
import { codex } from './codex/runtime.ts'
import { openingRecords } from './records.ts'
import type { Host, Runtime } from './runtime.ts'
import { workBuddy } from './workbuddy/runtime.ts'

export function runtimesFor(host: Host): Runtime[] {
  return [claude(host), codeBuddy(host), workBuddy(host), codex(host)]
}

/** The first of `runtimes` in whose format a file is. */
export function recognised(runtimes: Runtime[], path: string): Runtime | undefined {
  if (!statOf(path)?.isFile()) return undefined
  return withLineFile(path, (file) => {
    for (const record of openingRecords(file)) {
      const runtime = runtimes.find(({ recognises }) => recognises(record))
      if (runtime) return runtime
    }
    return undefined
  })
}

/** What the agent in a pane is doing, or `other` for a screen that no runtime's reader is sure of. */
export function classifyPane(screen: Screen, options: { leastRule?: number } = {}): PaneState {
  const states = runtimesFor({ env: {}, home: '' }).map((runtime) => runtime.screen?.classify(screen, options))
  return states.find((state) => state && state.state !== 'other') ?? { state: 'other' }
}
