import { readFileSync } from 'node:fs'
import { ifAllowed } from '@forge/system'

/** A shell or two lie between a runtime and its hook. */
const DEPTH = 4

/** A process's arguments, on Linux. Elsewhere there are none. */
export function argumentsOf(processId: number | string | undefined): string[] {
  return (processId && ifAllowed(() => readFileSync(`/proc/${processId}/cmdline`, 'utf8').split('\0'))) || []
}

/**
 * The nearest process above this one whose arguments `matches`. Only Linux tells that without starting a program,
 * which a hook has no time for.
 */
export function ancestorWith(matches: (args: string[]) => boolean): { pid: string; args: string[] } | undefined {
  return ifAllowed(() => {
    for (let pid = `${process.ppid}`, depth = 0; depth < DEPTH; depth++) {
      const args = argumentsOf(pid)
      if (matches(args)) return { pid, args }
      pid = /^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? '0'
    }
    return undefined
  })
}

/** The value of the last such flag. */
export function flagIn(args: string[], flag: string): string | undefined {
  const at = args.findLastIndex((arg) => arg === flag || arg.startsWith(`${flag}=`))
  return args[at] === flag ? args[at + 1] : args[at]?.slice(flag.length + 1)
}
