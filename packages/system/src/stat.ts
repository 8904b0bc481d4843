import { type Stats, statSync } from 'node:fs'
import { systemCode } from './system-errors.ts'

/** Undefined when the path leads nowhere: nothing is there, a link loops, or a file stands in for a folder. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false })
  } catch (error) {
    if (['ELOOP', 'ENOTDIR', 'ENAMETOOLONG'].includes(systemCode(error) ?? '')) return undefined
    throw error
  }
}
