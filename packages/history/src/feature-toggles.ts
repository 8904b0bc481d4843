import { join } from 'node:path'
import { isRecord, projectKey, stringOf, withLock } from '@forge/system'
import { readRecord, writeRecord } from './small-record.ts'

/** Something that acts with nobody there, and so is off until the user turns it on. */
export type Feature = 'autopilot' | 'answering'

export interface FeatureToggle {
  /** A project's real path, or null for all projects. */
  project: string | null
  on: boolean
  at: string
}

function pathOf(home: string, feature: Feature): string {
  return join(home, 'switches', `${feature}.json`)
}

export function readToggles(home: string, feature: Feature): FeatureToggle[] {
  const { switches } = readRecord(pathOf(home, feature)) ?? {}
  return [switches]
    .flat()
    .filter(isRecord)
    .filter(({ project }) => project === null || typeof project === 'string')
    .map(({ project, on, at }) => ({ project: stringOf(project) ?? null, on: on === true, at: `${at}` }))
}

export function isFor(project: string | null, folder: string | null): boolean {
  return project === null || folder === null ? project === folder : projectKey(project) === projectKey(folder)
}

/** Stores a toggle. One for all projects replaces every project's own. */
export function setToggle(home: string, feature: Feature, next: FeatureToggle): Promise<void> {
  return withLock(home, `switch-${feature}`, () => {
    const others = readToggles(home, feature).filter(
      ({ project }) => next.project !== null && !isFor(project, next.project),
    )
    writeRecord(pathOf(home, feature), { switches: [...others, next] })
  })
}
