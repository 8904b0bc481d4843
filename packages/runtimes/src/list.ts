import { statOf } from '@forge/system'
import { LineFile, type Model } from '@forge/transcript'
import { claude } from './claude/runtime.ts'
import { codeBuddy } from './codebuddy/runtime.ts'
import { codex } from './codex/runtime.ts'
import { modelOf } from './models.ts'
import { openingRecords } from './records.ts'
import type { Host, Runtime } from './runtime.ts'
import { workBuddy } from './workbuddy/runtime.ts'

export function runtimesFor(host: Host): Runtime[] {
  return [claude(host), codeBuddy(host), workBuddy(host), codex(host)]
}

/** What is known of a model by its id alone. */
export function modelNamed(id: string): Model {
  return modelOf(id)
}

/** The first of `runtimes` in whose format a file is. */
export function recognised(runtimes: Runtime[], path: string): Runtime | undefined {
  if (!statOf(path)?.isFile()) return undefined
  const file = new LineFile(path)
  try {
    for (const record of openingRecords(file)) {
      const runtime = runtimes.find(({ recognises }) => recognises(record))
      if (runtime) return runtime
    }
    return undefined
  } finally {
    file.close()
  }
}
