// The runtimes name their tools for commands and edits much alike, so one reader serves them all.

import { parseObject, stringOf } from '@forge/system'
import type { Action, Part, Step } from '@forge/transcript'

type Call = Extract<Part, { kind: 'call' }>
type Output = Extract<Part, { kind: 'output' }>

const RUNS = /^(Bash|PowerShell|exec_command|shell|shell_command)$/
const EDITS = /^(Edit|MultiEdit|Write|NotebookEdit)$/
const PATCHED_FILE = /^\*\*\* (?:Add|Update|Delete) File: (.+)$/gm
/**
 * The line in which each runtime gives an exit code. Claude Code's is first in the output, and only after a failure.
 */
const EXIT_CODE = /^(?:Exit Code:|Exit code:|Process exited with code) (-?\d+)$|"exit_code":(-?\d+)/m
const STILL_RUNNING = /^(Command running in background|Process running with session)/m

function outcomeOf({ text, isError }: Output): string {
  const ends = text.length > 400 ? `${text.slice(0, 200)}\n${text.slice(-200)}` : text
  if (isError) return /^Exit code -?\d+/.exec(ends)?.[0].toLowerCase() ?? 'failed or was refused'
  if (STILL_RUNNING.test(ends)) return 'went on in the background'
  if (isError === false) return 'succeeded'
  const [, code = undefined, inJson = code] = EXIT_CODE.exec(ends) ?? []
  return inJson === undefined ? 'returned' : Number(inJson) === 0 ? 'succeeded' : `exit code ${inJson}`
}

function actionsOf({ name, input }: Call, output: Output): Action[] {
  if (RUNS.test(name)) {
    const { command, cmd = command } = parseObject(input) ?? {}
    const line = Array.isArray(cmd) ? cmd.join(' ') : stringOf(cmd)
    return line ? [{ kind: 'command', command: line, outcome: outcomeOf(output) }] : []
  }
  if (output.isError || /^(Error|apply_patch verification failed)/.test(output.text)) return []
  if (name === 'apply_patch') return [...input.matchAll(PATCHED_FILE)].map(([, path = '']) => ({ kind: 'edit', path }))
  const { file_path: file, notebook_path: notebook } = (EDITS.test(name) && parseObject(input)) || {}
  const path = stringOf(file ?? notebook)
  return path ? [{ kind: 'edit', path }] : []
}

/** The commands that a step ran and the files that it changed, in order. */
export function actionsIn({ rows }: Step): Action[] {
  const parts = rows.flatMap((row) => row.parts)
  const outputs = parts.filter((part) => part.kind === 'output')
  return parts.flatMap((call) => {
    if (call.kind !== 'call') return []
    const own = outputs.filter(({ callId }) => callId === call.callId)
    return own[0] ? actionsOf(call, { ...own[0], text: own.map(({ text }) => text).join('') }) : []
  })
}

/** Marks the parts of a tool's result with the call that they answer. */
export function answering(parts: Part[], callId: unknown, isError?: unknown): Part[] {
  const about = { callId: stringOf(callId), isError: typeof isError === 'boolean' ? isError : undefined }
  return parts.map((part) => (part.kind === 'output' ? { ...part, ...about } : part))
}
