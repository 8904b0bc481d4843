import type { Command } from '@forge/runtimes'
import { ForgeError } from '@forge/transcript'
import spawn from 'cross-spawn'
import type { Environment } from './request.ts'

export interface Ran {
  /** Null when it was stopped, as after the time limit. */
  code: number | null
  stdout: string
  stderr: string
}

/** Runs a runtime's program. Forge's hook is off in it, so that it never reaches Forge again. */
export function runProgram(
  { program, args, env: own }: Command,
  options: { cwd: string; env: Environment; timeoutMs: number; input?: string },
): Promise<Ran> {
  const { cwd, env, timeoutMs: timeout, input } = options
  const child = spawn(program, args, { cwd, env: { ...env, ...own, FORGE_HOOKS: 'off' }, windowsHide: true })
  // Not spawn's own option, whose timer keeps the process alive when the program is missing.
  const timer = setTimeout(() => child.kill('SIGKILL'), timeout).unref()
  const output = { stdout: '', stderr: '' }
  child.stdout?.setEncoding('utf8').on('data', (data) => (output.stdout += data))
  child.stderr?.setEncoding('utf8').on('data', (data) => (output.stderr += data))
  // A program that fails at once never reads its input, and its exit code tells more than the broken pipe.
  child.stdin?.on('error', () => undefined).end(input)
  return new Promise((resolve, reject) => {
    child.on('close', (code) => {
      clearTimeout(timer)
      resolve({ code, ...output })
    })
    child.on('error', (cause: NodeJS.ErrnoException) => {
      const why = cause.code === 'ENOENT' ? 'it is not on the PATH' : cause.message
      reject(new ForgeError('runtime-not-found', `Cannot start ${program}: ${why}.`, { cause }))
    })
  })
}
