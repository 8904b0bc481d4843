import type { ValueKind } from './values.ts'

export interface Key<T, Default> {
  kind: ValueKind<T>
  fallback: Default
}

export function key<T>(kind: ValueKind<T>, fallback: NoInfer<T>): Key<T, T>
export function key<T>(kind: ValueKind<T>, fallback: undefined): Key<T, undefined>
export function key<T>(kind: ValueKind<T>, fallback: T | undefined): Key<T, T | undefined> {
  return { kind, fallback }
}
