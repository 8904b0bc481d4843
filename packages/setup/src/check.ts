export interface Check {
  /** What was checked: `runtime`, `hooks`, `config`, `red-lines`, `state`, `gate`, `autopilot` or `hook-failures`. */
  name: string
  status: 'ok' | 'warn' | 'fail'
  message: string
  /** What to do about it. Null when all is well. */
  fix: string | null
}

export function ok(name: string, message: string): Check {
  return { name, status: 'ok', message, fix: null }
}

export function warn(name: string, message: string, fix: string): Check {
  return { name, status: 'warn', message, fix }
}

export function fail(name: string, message: string, fix: string): Check {
  return { name, status: 'fail', message, fix }
}
