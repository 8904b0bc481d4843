import { ForgeError, type Resume } from '@forge/core'
import spawn from 'cross-spawn'

/** Hands the terminal to the runtime, and takes on its exit code. */
export function runRuntime({ program, args, cwd, env }: Resume, resumeCommand: string): Promise<void> {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: 'inherit' })
  // The terminal sends Ctrl-C to both processes, and it is for the runtime to answer.
  process.on('SIGINT', () => undefined)
  for (const signal of ['SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal))
  return new Promise((resolve, reject) => {
    child.on('error', (cause: NodeJS.ErrnoException) => {
      const why = cause.code === 'ENOENT' ? 'it is not on the PATH' : cause.message
      const message = `Cannot start ${program}: ${why}. The session is ready, so mend that and run:\n  ${resumeCommand}`
      reject(new ForgeError('runtime-not-found', message, { cause }))
    })
    child.on('exit', (code) => {
      process.exitCode = code ?? 1
      resolve()
    })
  })
}
