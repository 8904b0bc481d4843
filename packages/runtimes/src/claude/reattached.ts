import { relative } from 'node:path'
import { type JsonObject, textIfReadable } from '@forge/system'
import type { WorkingStateReader } from './working-state.ts'

const MOST_FILES = 10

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
