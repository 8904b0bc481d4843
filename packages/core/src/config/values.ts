import { ForgeError } from '@forge/transcript'
import * as z from 'zod/mini'

/** A kind of value, as it may come from a flag, the environment or the config file. */
export interface ValueKind<T> {
  schema: z.ZodMiniType<T>
  /** Completes "must be …". */
  expects: string
}

const MULTIPLIERS: Record<string, number> = { '': 1, k: 1000, m: 1_000_000 }

function fromText<T>(convert: (text: string) => unknown, schema: z.ZodMiniType<T>): z.ZodMiniType<T> {
  const converted = z.transform((value: unknown) => (typeof value === 'string' ? convert(value.trim()) : value))
  return z.pipe(converted, schema)
}

function countIn(text: string): number {
  const [, digits, unit] = /^(\d+|\d{1,3}(?:[,_]\d{3})+|\d*\.\d+(?=[km]))([km]?)$/.exec(text.toLowerCase()) ?? []
  return Math.round(Number(digits?.replace(/[,_]/g, '')) * (MULTIPLIERS[unit ?? ''] ?? 1))
}

export const count: ValueKind<number> = {
  schema: fromText(countIn, z.int().check(z.positive())),
  expects: 'a whole number above 0, such as 45000 or 45k',
}

export const fraction: ValueKind<number> = {
  schema: fromText(Number, z.number().check(z.positive(), z.lte(1))),
  expects: 'a number above 0 and at most 1, such as 0.8',
}

export const texts: ValueKind<string[]> = {
  schema: fromText(
    (text) => text.split(/[,\uff0c]/).flatMap((item) => item.trim() || []),
    z.array(z.string().check(z.minLength(1))),
  ),
  expects: 'a list of texts, such as "a,b"',
}

export function oneOf<const T extends string>(...choices: T[]): ValueKind<T> {
  return { schema: fromText((text) => text.toLowerCase(), z.enum(choices)), expects: `one of ${choices.join(', ')}` }
}

/** The value, or the sentence that says why `name` cannot be that. */
export function readValue<T>(kind: ValueKind<T>, name: string, value: unknown): { value: T } | { problem: string } {
  const result = kind.schema.safeParse(value)
  if (result.success) return { value: result.data }
  const shown = typeof value === 'number' ? String(value) : JSON.stringify(value)
  return { problem: `${name} must be ${kind.expects}, not ${shown}.` }
}

/** A value that a caller may have given. A bad one is wrong usage. */
export function requested<T>(kind: ValueKind<T>, name: string, value: unknown): T | undefined {
  if (value === undefined) return undefined
  const read = readValue(kind, name, value)
  if ('problem' in read) throw new ForgeError('bad-argument', read.problem, { kind: 'usage' })
  return read.value
}
