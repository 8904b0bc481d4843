import { chmodSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import type { Scratch } from '../scratch.ts'

/** Puts a shell script first on the scratch PATH, under a program's name. */
export function standIn(scratch: Scratch, name: string, script: string): void {
  const bin = join(scratch.home, 'bin')
  chmodSync(scratch.write(join(bin, name), `#!/bin/sh\n${script}\n`), 0o755)
  if (!scratch.env.PATH?.startsWith(bin)) scratch.env.PATH = bin + delimiter + scratch.env.PATH
}
