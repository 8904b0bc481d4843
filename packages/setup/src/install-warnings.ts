import type { Warning } from '@forge/messages'
import { say, warning, warningIf } from '@forge/messages'
import type { HookSetup, Runtime } from '@forge/runtimes'

interface EditedFile {
  path: string
  changed: boolean
}

export function installWarnings(
  { label, hooks }: Runtime,
  setup: HookSetup,
  made: EditedFile,
  request: { project?: boolean },
): Warning[] {
  const { disabledBy, rivalIn } = setup
  // Trust is recorded by an entry's position, so a changed entry needs it again.
  const how = (setup.untrusted || made.changed) && hooks.howToTrust && say(hooks.howToTrust)
  return [
    ...warningIf(disabledBy, 'hooks-disabled', { setting: `${disabledBy}` }),
    ...warningIf(how, 'hooks-untrusted', { label, how: `${how}` }),
    ...warningIf(request.project && hooks.ifSilent && !how, 'hooks-unconfirmed', { label }),
    ...warningIf(rivalIn, 'hooks-rival', { path: `${rivalIn}` }),
  ]
}

export function lostTrustWarnings({ label, hooks }: Runtime, { path }: EditedFile): Warning[] {
  return hooks.howToTrust ? [warning('hooks-moved', { path, label, how: say(hooks.howToTrust) })] : []
}

export function uninstallWarnings({ registered }: HookSetup, changes: EditedFile[]): Warning[] {
  const others = registered.filter(({ path }) => changes.every((change) => change.path !== path))
  return others.map(({ path }) => warning('hook-remains', { path }))
}
