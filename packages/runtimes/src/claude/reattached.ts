import { relative } from 'node:path'
import { isForgeError } from '@forge/messages'
import { type JsonObject, readText } from '@forge/system'
import type { WorkingStateReader } from './working-state.ts'

const MOST_FILES = 10

/** A plan that is gone or unreadable is left out, as the client leaves it out. */
export function textIfReadable(path: string | undefined): string | undefined {
  try {
    return path === undefined ? undefined : readText(path)
  } catch (error) {
    if (!isForgeError(error)) throw error
    return undefined
  }
}

/** The working state as the attachments that the client writes after a compaction, less what the tail holds itself. */
export function attachmentsFor(
  state: WorkingStateReader,
  keptIds: Set<unknown>,
  cwd: string | undefined,
): JsonObject[] {
  const cutFrom = (loaded: Map<string, { rowId: string; value: JsonObject }>): JsonObject[] =>
    [...loaded.values()].filter(({ rowId }) => !keptIds.has(rowId)).map(({ value }) => value)
  const files = [...state.files].filter(([path, rowId]) => !keptIds.has(rowId) && path !== state.planPath)
  const skills = cutFrom(state.skills)
  const planContent = textIfReadable(state.planPath)
  const condition = state.activeGoal
  return [
    ...files.slice(0, MOST_FILES).map(([filename]) => ({
      type: 'compact_file_reference',
      filename,
      displayPath: cwd ? relative(cwd, filename) : filename,
      pathOnly: true,
    })),
    ...cutFrom(state.instructions),
    ...(planContent ? [{ type: 'plan_file_reference', planFilePath: state.planPath, planContent }] : []),
    ...(skills.length > 0 ? [{ type: 'invoked_skills', skills }] : []),
    // The client takes up a goal again on resuming if the last row of this type says that it is not met.
    ...(condition ? [{ type: 'goal_status', met: false, sentinel: true, condition }] : []),
  ]
}
