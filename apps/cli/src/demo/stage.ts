import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { ReloadRequest } from '@forge/core'
import sample from './sample-session.jsonl'

const SAMPLE_ID = '5a3c1e7d-0b52-4c6e-9f41-7d2a8e64b903'
/** Stands for the project's folder in the sample. */
const SAMPLE_FOLDER = '/project'

/** And this for an hour a week ago. */
const SAMPLE_HOUR = '2026-01-01T00'

const HANDOFF = `<forge-note>
They are pleased with the fix and want the release out today.
Next: tag 1.4.1 once they have read the changelog entry.
</forge-note>
<forge-summary>
Tally is a small invoicing library. Totals were a cent off because each line was rounded as a float.
We moved all amounts to integer cents and round tax once per invoice, half to even, as their accountant asked.
</forge-summary>
`
const RED_LINES = '- Never push to main without asking.\n- Money is integer cents, never a float.\n'

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, text)
}

/** Lays out a home and a project under `folder`, and returns the request that reloads the sample there. */
export function setStage(folder: string): ReloadRequest & { cwd: string; env: Record<string, string> } {
  const cwd = join(folder, 'tally')
  const session = join(folder, '.claude', 'projects', 'tally', `${SAMPLE_ID}.jsonl`)
  write(
    session,
    sample
      .replaceAll(`"cwd":"${SAMPLE_FOLDER}"`, () => `"cwd":${JSON.stringify(cwd)}`)
      .replaceAll(SAMPLE_HOUR, new Date(Date.now() - 162 * 3600_000).toISOString().slice(0, SAMPLE_HOUR.length)),
  )
  write(join(cwd, 'handoff.md'), HANDOFF)
  write(join(cwd, '.forge', 'red-lines.md'), RED_LINES)
  return { session, cwd, env: { HOME: folder, USERPROFILE: folder }, inject: 'handoff.md' }
}
