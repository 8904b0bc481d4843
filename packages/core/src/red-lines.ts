import { join } from 'node:path'
import { joinRedLines, oversizedRedLines } from '@forge/handoff'
import { readText, type Warning } from '@forge/transcript'
import { projectFolders } from './paths.ts'
import { Places } from './places.ts'
import type { Surroundings } from './request.ts'

export interface RedLinesFile {
  path: string
  /** Null when there is no such file. */
  text: string | null
}

export interface RedLines {
  user: RedLinesFile
  project: RedLinesFile
  warnings: Warning[]
}

function fileAt(path: string): RedLinesFile {
  return { path, text: readText(path) ?? null }
}

function filesFor(home: string, cwd: string): Omit<RedLines, 'warnings'> {
  const candidates = projectFolders(cwd).map((folder) => fileAt(join(folder, '.forge', 'red-lines.md')))
  const project = candidates.find(({ text }) => text !== null) ?? (candidates.at(-1) as RedLinesFile)
  return { user: fileAt(join(home, 'red-lines.md')), project }
}

/** The user's red lines, then those of the project that `cwd` lies in. */
export function readRedLines({ home }: Places, cwd: string): string | undefined {
  const { user, project } = filesFor(home, cwd)
  return joinRedLines([user.text ?? '', project.text ?? ''])
}

/** The two files of red lines that apply here. */
export async function redLines(request: Surroundings = {}): Promise<RedLines> {
  const places = new Places(request)
  return { ...filesFor(places.home, places.cwd), warnings: oversizedRedLines(readRedLines(places, places.cwd)) }
}
