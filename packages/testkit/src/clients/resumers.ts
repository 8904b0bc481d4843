import { CodeBuddyLog, CodexLog } from '../logs.ts'
import type { Scratch } from '../scratch.ts'
import { runClaude } from './claude.ts'
import { runCodeBuddy } from './codebuddy.ts'
import { runCodex } from './codex.ts'
import type { ClientRun } from './converse.ts'

const PROBE = 'The next prompt.'

/** How to have the real client of one format resume a session, and say one thing in it. */
export interface Resumer {
  place(scratch: Scratch, transcript: string): { id: string; path: string }
  /** `isSource`: it may be too full to be sent without a compaction. */
  resume(scratch: Scratch, id: string, isSource: boolean): Promise<ClientRun>
}

const claude: Resumer = {
  place: (scratch, transcript) => scratch.place(transcript),
  resume(scratch, id, isSource): Promise<ClientRun> {
    const env = isSource ? { DISABLE_AUTO_COMPACT: '1', CLAUDE_CODE_BLOCKING_LIMIT_OVERRIDE: '10000000' } : undefined
    return runClaude(scratch, { args: ['--resume', id], turns: [PROBE], env })
  },
}

const codeBuddy: Resumer = {
  place: (scratch, transcript) => new CodeBuddyLog().place(scratch, transcript),
  resume(scratch, id, isSource): Promise<ClientRun> {
    const settings = isSource ? ['--settings', '{"autoCompactEnabled":false}'] : []
    return runCodeBuddy(scratch, { args: ['--resume', id, ...settings], turns: [PROBE] })
  },
}

const codex: Resumer = {
  // A session resumes only on the provider that it names.
  place: (scratch, transcript) =>
    new CodexLog().place(scratch, transcript.replace(/"(model_provider(_id)?)":"[^"]*"/g, '"$1":"mock"')),
  resume: (scratch, id) => runCodex(scratch, { args: ['-m', 'mock-model', 'resume', id], turns: [PROBE] }),
}

export function resumerFor(transcript: string): Resumer {
  if (transcript.slice(0, 200).includes('"session_meta"')) return codex
  return /^\{"id":"[^"]*",("parentId":"[^"]*",)?"timestamp":\d/.test(transcript) ? codeBuddy : claude
}
