import { type StatusLineRequest, statusLine } from '@forge/core'
import { readInput } from '@forge/launch'
import { forgeError } from '@forge/messages'
import { stdout } from '../output/channel.ts'

const PATIENCE_MS = 500

interface Input {
  session_id?: unknown
  transcript_path?: unknown
  workspace?: { project_dir?: string }
}

function parsed(input: string): Input | undefined {
  try {
    return JSON.parse(input)
  } catch {
    return undefined
  }
}

function requestIn(input: string): StatusLineRequest {
  const { session_id: id, transcript_path: path, workspace } = parsed(input) ?? {}
  if (typeof id === 'string' && typeof path === 'string') return { session: { id, path }, cwd: workspace?.project_dir }
  throw forgeError('bad-argument/status-line')
}

export async function run(options: { json?: boolean }): Promise<void> {
  const input = (await readInput(PATIENCE_MS)).trim()
  const request = input ? requestIn(input) : { session: await (await import('../this-session.ts')).thisSession() }
  const line = statusLine(request)
  stdout.write(`${options.json ? JSON.stringify(line, null, 2) : line.text}\n`)
}
