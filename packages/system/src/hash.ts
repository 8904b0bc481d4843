import { projectKey } from './file-system.ts'

/** 64-bit FNV-1a. Loading `node:crypto` would cost an idle hook a third of its time, and each record names its path. */
export function hashOf(text: string): string {
  let hash = 0xcbf29ce484222325n
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n)
  return hash.toString(16).padStart(16, '0')
}

export function projectHash(project: string): string {
  return hashOf(projectKey(project))
}
