import { ForgeError } from '@forge/messages'

/**
 * A kind of value, as it may come from a flag, the environment or the config file. These are plain functions, since
 * the hook reads the config after every tool call and has no time to load a schema library.
 */
export interface ValueKind<T> {
  /** Undefined for a value that is not of this kind. */
  read(value: unknown): T | undefined
  /** Completes "must be …". */
  expects: string
}

const MULTIPLIERS: Record<string, number> = { '': 1, k: 1000, m: 1_000_000 }

function countIn(text: string): number {
  const [, digits, unit] = /^(\d+|\d{1,3}(?:[,_]\d{3})+|\d*\.\d+(?=[km]))([km]?)$/.exec(text.trim().toLowerCase()) ?? []
  return Math.round(Number(digits?.replace(/[,_]/g, '')) * (MULTIPLIERS[unit ?? ''] ?? 1))
}

function numeric(
  expects: string,
  fromText: (text: string) => number,
  holds: (n: number) => boolean,
): ValueKind<number> {
  return {
    expects,
    read(value): number | undefined {
      const number = typeof value === 'string' ? fromText(value) : value
      return typeof number === 'number' && holds(number) ? number : undefined
    },
  }
}

export const count: ValueKind<number> = numeric(
  'a whole number above 0, such as 45000 or 45k',
  countIn,
  (number) => Number.isSafeInteger(number) && number > 0,
)

export function countOf(example: string): ValueKind<number> {
  return { ...count, expects: `a whole number above 0, such as ${example}` }
}

export const days: ValueKind<number> = numeric('a number of days, or 0 for never', Number, (number) => number >= 0)

const DAYS_IN: Record<string, number> = { '': 1, d: 1, w: 7, y: 365 }

/** In days. */
export const age: ValueKind<number> = numeric(
  'a number of days, weeks or years above 0, such as 90d, 12w or 1y',
  (text) =>
    Number.parseFloat(text) * (DAYS_IN[/^[\d.]+ ?(.*)$/.exec(text.trim().toLowerCase())?.[1] ?? '?'] ?? Number.NaN),
  (number) => number > 0,
)

export const seconds: ValueKind<number> = { ...days, expects: 'a number of seconds, or 0 for no limit' }

const SWITCHES: Record<string, boolean> = {
  true: true,
  on: true,
  yes: true,
  1: true,
  false: false,
  off: false,
  no: false,
  0: false,
}

export const onOrOff: ValueKind<boolean> = {
  expects: 'true or false',
  read: (value) => Object.entries(SWITCHES).find(([word]) => word === `${value}`.trim().toLowerCase())?.[1],
}

export const fraction: ValueKind<number> = numeric(
  'a number above 0 and at most 1, such as 0.8',
  Number,
  (number) => number > 0 && number <= 1,
)

export const texts: ValueKind<string[]> = {
  expects: 'a list of texts, such as "a,b"',
  read(value): string[] | undefined {
    if (typeof value === 'string') return value.split(/[,\uff0c]/).flatMap((item) => item.trim() || [])
    return Array.isArray(value) && value.every((item) => typeof item === 'string' && item !== '') ? value : undefined
  },
}

export function oneOf<const T extends string>(...choices: T[]): ValueKind<T> {
  return {
    expects: `one of ${choices.join(', ')}`,
    read: (value) => choices.find((choice) => typeof value === 'string' && choice === value.trim().toLowerCase()),
  }
}

export function problemWith(kind: ValueKind<unknown>, name: string, value: unknown): string {
  return `${name} must be ${kind.expects}, not ${typeof value === 'number' ? value : JSON.stringify(value)}.`
}

/** A value that a caller may have given. A bad one is wrong usage. */
export function requested<T>(kind: ValueKind<T>, name: string, value: unknown): T | undefined {
  const read = kind.read(value)
  if (read !== undefined || value === undefined) return read
  throw new ForgeError('bad-argument', problemWith(kind, name, value), { kind: 'usage' })
}

export const text: ValueKind<string> = {
  expects: 'a text',
  read: (value) => (typeof value === 'string' ? value : undefined),
}

export const amount: ValueKind<number> = numeric(
  'a number, 0 or above',
  Number,
  (number) => Number.isFinite(number) && number >= 0,
)

export const duration: ValueKind<number> = numeric('a number above 0', Number, (number) => number > 0 && number < 2e6)

export const port: ValueKind<number> = numeric(
  'a port number',
  Number,
  (number) => Number.isInteger(number) && number >= 0 && number <= 65_525,
)

export const paneIds: ValueKind<string[]> = {
  expects: 'a list of panes, such as [18, "%19"]',
  read: (value) => texts.read(Array.isArray(value) ? value.map(String) : `${value}`)?.map((id) => id.replace(/^%/, '')),
}

/** A rule that cannot match must be an error, or a deny-list would deny nothing in silence. */
export const rules: ValueKind<string[]> = {
  expects: 'a list of rules, such as ["Bash(npm test:*)", "Read"]',
  read(value): string[] | undefined {
    const all = texts.read(value)
    return all?.every((rule) => /^[\w*-]+(\(.+\))?$/s.test(rule.trim())) ? all : undefined
  },
}
