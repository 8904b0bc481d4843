import { join } from 'node:path'
import { projectHash, statOf } from '@forge/system'
import { writeRecord } from './small-record.ts'

function pathOf(home: string, runtime: string, project: string | undefined): string {
  return join(home, 'fired', project === undefined ? `${runtime}.json` : `${runtime}-${projectHash(project)}.json`)
}

/** When a runtime was last noted to run the hook, in a project or anywhere. */
export function hookLastFired(home: string, runtime: string, project?: string): number | undefined {
  return statOf(pathOf(home, runtime, project))?.mtimeMs
}

export function recordHookFired(home: string, runtime: string, project?: string): void {
  writeRecord(pathOf(home, runtime, project), { project })
}
