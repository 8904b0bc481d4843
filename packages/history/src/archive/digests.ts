import { forgeError } from '@forge/messages'
import { parseObject, textIfReadable, writeWhole } from '@forge/system'
import * as z from 'zod/mini'

const FORMAT = 2

/** A path below a lineage's folder. A record may come from a backup, so it must not lead out of that. */
const Name = z.string().check(z.refine((name) => !name.split(/[/\\]/).includes('..')))

const Version = z.object({
  /** What the file is to its session: `<id>.jsonl`, or `<id>/…` for a side file. */
  name: Name,
  /** Where this version lies. The first lies at `name`, and a later one has a number after that. */
  file: Name,
  parts: z.array(z.object({ start: z.number(), end: z.number(), sha256: z.string() })),
  /** The inode, size and time of the runtime's file when it was last copied. While they stay, it is not read again. */
  seen: z.optional(z.string()),
})
export type Version = z.infer<typeof Version>

const Digests = z.object({
  runtime: z.optional(z.string()),
  /** The name of the session's file in the runtime's folder. */
  fileName: z.optional(Name),
  /** Of the versions of one name, the latest comes last. */
  versions: z.array(Version),
})
export type Digests = z.infer<typeof Digests>

/** Undefined when the record is missing or damaged. */
export function readDigests(path: string): Digests | undefined {
  const value = parseObject(textIfReadable(path) ?? '')
  if (Number(value?.format) > FORMAT) throw forgeError('newer-format', { path })
  return Digests.safeParse(value).data
}

export function writeDigests(path: string, { runtime, fileName, versions }: Digests): void {
  writeWhole(path, `${JSON.stringify({ format: FORMAT, runtime, fileName, versions })}\n`)
}

/** How many of a version's bytes have a digest. */
export function recordedBytes({ parts }: Version): number {
  return parts.at(-1)?.end ?? 0
}
