/** Milliseconds by a clock that cannot be set, for deadlines and intervals within one process. */
export function steadyMs(): number {
  return process.uptime() * 1000
}
