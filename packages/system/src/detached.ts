import { spawn } from 'node:child_process'
import type { Environment } from './command.ts'

/** Starts Node with `args`, and lets it outlive this process. */
export function startDetached(args: string[], options: { cwd: string; env: Environment }): void {
  const child = spawn(process.execPath, args, { ...options, detached: true, stdio: 'ignore', windowsHide: true })
  // Callers look for the result of the work, which also tells them of a start that failed.
  child.on('error', () => undefined).unref()
}

const REMOVER = `process.stdin.on('close', () => require('fs').rmSync(process.argv[1], { recursive: true, force: true })).resume()`

/**
 * Has a second process remove `path` when this one ends, even by a kill that cannot be caught. The function that is
 * returned has it removed now.
 */
export function removeOnExit(path: string): () => void {
  const stdio = ['pipe', 'ignore', 'ignore'] as ['pipe', 'ignore', 'ignore']
  const child = spawn(process.execPath, ['-e', REMOVER, path], { detached: true, stdio, windowsHide: true, env: {} })
  // Without that process, the next `sweep` of the folder does its work.
  child.on('error', () => undefined).unref()
  return () => child.stdin?.destroy()
}
