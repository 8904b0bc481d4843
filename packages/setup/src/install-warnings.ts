import type { Warning } from '@forge/messages'
import type { HookSetup, Runtime } from '@forge/runtimes'

interface Made {
  path: string
  changed: boolean
}

export function obstaclesTo(
  { label, hooks }: Runtime,
  setup: HookSetup,
  made: Made,
  request: { project?: boolean },
): Warning[] {
  const { disabledBy, rivalIn } = setup
  // The trust that is on record for a changed place was given to what stood there before.
  const how = (setup.untrusted || made.changed) && hooks.howToTrust
  const warnings = {
    'hooks-disabled': disabledBy && `No hook will run, because of ${disabledBy}.`,
    'hooks-untrusted': how && `${label} skips Forge's hooks until you trust them. ${how}`,
    'hooks-unconfirmed':
      request.project &&
      hooks.ifSilent &&
      !how &&
      `${label} may not read a project's hooks. "forge doctor" shows whether they have fired.`,
    'hooks-rival': rivalIn && `${rivalIn} has another hook that asks for handoffs. Remove it, or both will ask.`,
  }
  return Object.entries(warnings).flatMap(([code, message]) => (message ? { code, message } : []))
}

export function lostTrust({ label, hooks }: Runtime, { path }: Made): Warning[] {
  const message = `Your own hooks have moved up in ${path}, and ${label} skips them until you trust them again.`
  return hooks.howToTrust ? [{ code: 'hooks-moved', message: `${message} ${hooks.howToTrust}` }] : []
}

export function leftElsewhere({ registered }: HookSetup, changes: Made[]): Warning[] {
  const others = registered.filter(({ path }) => changes.every((change) => change.path !== path))
  return others.map(({ path }) => ({ code: 'hook-remains', message: `The hook is also in ${path}.` }))
}
