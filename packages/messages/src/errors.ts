/** `usage`: the request itself is wrong. `refused`: one of Forge's rules forbids it. `failed`: anything else. */
export type ForgeErrorKind = 'failed' | 'usage' | 'refused'

/** Something the caller should know, which did not stop the work. `code` is stable; `message` is for people. */
export interface Warning {
  code: string
  message: string
}

/** An expected failure. `code` is stable; `message` names the cause and the next step. */
export class ForgeError extends Error {
  override readonly name = 'ForgeError'
  readonly kind: ForgeErrorKind

  constructor(
    readonly code: string,
    message: string,
    options: { kind?: ForgeErrorKind; cause?: unknown } = {},
  ) {
    super(message, options.cause === undefined ? undefined : { cause: options.cause })
    this.kind = options.kind ?? 'failed'
  }
}

// By name, because each command is a bundle with its own copy of the class.
export function isForgeError(error: unknown): error is ForgeError {
  return error instanceof Error && error.name === 'ForgeError'
}

export function hasCode(error: unknown, ...codes: string[]): error is ForgeError {
  return isForgeError(error) && codes.includes(error.code)
}

/** Runs `work`, and gives what `instead` does if it throws a `ForgeError`, or one with any of `codes` if some are given. */
export function recover<T, F>(work: () => T, instead: (error: ForgeError) => F, ...codes: string[]): T | F {
  try {
    return work()
  } catch (error) {
    if (!isForgeError(error) || (codes.length > 0 && !codes.includes(error.code))) throw error
    return instead(error)
  }
}

/** Runs `work`, and gives undefined where `recover` would recover. */
export function orUndefined<T>(work: () => T, ...codes: string[]): T | undefined {
  return recover(work, () => undefined, ...codes)
}
