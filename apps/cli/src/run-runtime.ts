import type { Continuation } from '@forge/core'
import { forgeError } from '@forge/messages'
import { cannotStart } from '@forge/system'
import spawn from 'cross-spawn'

/** Hands the terminal to the runtime, and takes on its exit code. It refuses if the provider might be the wrong one. */
export function runRuntime({
  resume,
  resumeCommand,
  warnings,
}: Pick<Continuation, 'resume' | 'resumeCommand' | 'warnings'>): Promise<void> {
  if (warnings.some(({ code }) => code === 'other-provider'))
    throw forgeError('other-provider/resume', { resumeCommand })
  const { program, args, cwd, env } = resume
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: 'inherit' })
  // The terminal sends Ctrl-C to both processes, and it is for the runtime to answer.
  process.on('SIGINT', () => undefined)
  for (const signal of ['SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal))
  return new Promise((resolve, reject) => {
    child.on('error', (error) =>
      reject(
        forgeError('runtime-not-found/resume', { cause: cannotStart(program, error).message, resumeCommand }, error),
      ),
    )
    child.on('exit', (code) => {
      process.exitCode = code ?? 1
      resolve()
    })
  })
}
