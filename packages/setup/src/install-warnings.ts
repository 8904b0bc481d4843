import type { Warning } from '@forge/messages'
import { say, warning, warningIf } from '@forge/messages'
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
  const how = (setup.untrusted || made.changed) && hooks.howToTrust && say(hooks.howToTrust)
  return [
    ...warningIf(disabledBy, 'hooks-disabled', { setting: `${disabledBy}` }),
    ...warningIf(how, 'hooks-untrusted', { label, how: `${how}` }),
    ...warningIf(request.project && hooks.ifSilent && !how, 'hooks-unconfirmed', { label }),
    ...warningIf(rivalIn, 'hooks-rival', { path: `${rivalIn}` }),
  ]
}

export function lostTrust({ label, hooks }: Runtime, { path }: Made): Warning[] {
  return hooks.howToTrust ? [warning('hooks-moved', { path, label, how: say(hooks.howToTrust) })] : []
}

export function leftElsewhere({ registered }: HookSetup, changes: Made[]): Warning[] {
  const others = registered.filter(({ path }) => changes.every((change) => change.path !== path))
  return others.map(({ path }) => warning('hook-remains', { path }))
}
