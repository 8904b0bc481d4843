import type { Model } from '@forge/transcript'
import { modelOf } from './claude/models.ts'
import { claude } from './claude/runtime.ts'
import type { Host, Runtime } from './runtime.ts'

export function runtimesFor(host: Host): Runtime[] {
  return [claude(host)]
}

/** What is known of a model by its id alone. */
export function modelNamed(id: string): Model {
  return modelOf(id)
}
