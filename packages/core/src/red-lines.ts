import { join } from 'node:path'
import { joinRedLines } from '@forge/handoff'
import { readText } from '@forge/transcript'
import type { Forge } from './forge.ts'
import { projectFolders } from './paths.ts'

/** The user's red lines, then those of the project that `cwd` lies in. */
export function readRedLines(forge: Forge, cwd: string): string | undefined {
  const ofProject = projectFolders(cwd).map((folder) => readText(join(folder, '.forge', 'red-lines.md')))
  return joinRedLines([readText(join(forge.home, 'red-lines.md')), ofProject.find((text) => text !== undefined)])
}
