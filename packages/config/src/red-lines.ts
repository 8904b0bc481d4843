import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { joinRedLines, oversizedRedLines } from '@forge/handoff'
import { type ForgeError, recover, type Warning, warningOf } from '@forge/messages'
import { projectFolders, readText } from '@forge/system'
import type { ProcessContext } from './process-context.ts'
import { Workspace } from './workspace.ts'

export interface RedLinesFile {
  path: string
  /** Null when there is no such file, or it cannot be read. */
  text: string | null
}

export interface RedLines {
  user: RedLinesFile
  project: RedLinesFile
  warnings: Warning[]
}

function pathsFor(home: string, cwd: string): { user: string; project: string } {
  const candidates = projectFolders(cwd).map((folder) => join(folder, '.forge', 'red-lines.md'))
  return { user: join(home, 'red-lines.md'), project: candidates.find(existsSync) ?? (candidates.at(-1) as string) }
}

/** The user's red lines, then those of the project that `cwd` lies in. */
export function readRedLines({ home }: Workspace, cwd: string): string | undefined {
  return joinRedLines(Object.values(pathsFor(home, cwd)).map(readText))
}

/** The two files of red lines that apply here. One that cannot be read is a warning, so that it can still be edited. */
export async function redLines(request: ProcessContext = {}): Promise<RedLines> {
  const { home, cwd } = new Workspace(request)
  const warnings: Warning[] = []
  const skip = (error: ForgeError): undefined => void warnings.push(warningOf(error))
  const fileAt = (path: string): RedLinesFile => ({ path, text: recover(() => readText(path), skip) ?? null })
  const paths = pathsFor(home, cwd)
  const [user, project] = [fileAt(paths.user), fileAt(paths.project)]
  const oversized = oversizedRedLines(joinRedLines([user.text ?? '', project.text ?? '']))
  return { user, project, warnings: [...warnings, ...oversized] }
}
