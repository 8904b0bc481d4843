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
  readonly code: string
  readonly kind: ForgeErrorKind

  constructor(code: string, message: string, options: { kind?: ForgeErrorKind; cause?: unknown } = {}) {
    super(message, options.cause === undefined ? undefined : { cause: options.cause })
    this.code = code
    this.kind = options.kind ?? 'failed'
  }
}

// By name, because each command is a bundle with its own copy of the class.
export function isForgeError(error: unknown): error is ForgeError {
  return error instanceof Error && error.name === 'ForgeError'
}

/** `ENOENT` and its like, when the error came from the operating system. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'syscall' in error && 'code' in error ? String(error.code) : undefined
}

const REASONS: Record<string, string> = {
  EACCES: 'permission denied',
  EDQUOT: 'the disk quota is used up',
  EEXIST: 'a file is in the way',
  EFBIG: 'the file would pass the size limit',
  EISDIR: 'it is a folder',
  ENOENT: 'it does not exist',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'a file stands where a folder should be',
  EPERM: 'permission denied',
  EROFS: 'the disk is read-only',
}

export function systemReason(error: unknown): string {
  return REASONS[systemCode(error) ?? ''] ?? (error instanceof Error ? error.message : String(error))
}
