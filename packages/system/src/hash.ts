import { projectKey } from './file-system.ts'

/** 64-bit FNV-1a, for file names. It is part of the stored format, and spares an idle hook loading `node:crypto`. */
export function hashOf(text: string): string {
  let hash = 0xcbf29ce484222325n
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n)
  return hash.toString(16).padStart(16, '0')
}

export function projectHash(project: string): string {
  return hashOf(projectKey(project))
}
