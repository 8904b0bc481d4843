import { existsSync } from 'node:fs'
import { hooksAreOff, type Workspace } from '@forge/config'
import { causeOf, listed, recover, say } from '@forge/messages'
import { launcherIn, type Runtime } from '@forge/runtimes'
import { isOnPath, readText, runProgram } from '@forge/system'
import { editHooks } from '../editing/hook-settings.ts'
import { SettingsText } from '../editing/settings-text.ts'
import { hasFired } from '../hook-fired.ts'
import { type Check, fail, ok, warn } from './check.ts'

export function isOlder(version: string, than: string): boolean {
  return version.localeCompare(than, 'en', { numeric: true }) < 0
}

export async function versionOf({ cwd, env }: Workspace, runtime: Runtime): Promise<string | undefined> {
  const command = runtime.versionCommand()
  if (!command || !isOnPath(command.program, env)) return undefined
  return /\d+\.\d+\.\d+/.exec((await runProgram(command, { cwd, env, timeoutMs: 10_000 })).stdout)?.[0]
}

export function checkVersion({ env }: Workspace, runtime: Runtime, version: string | undefined): Check {
  const { label, versions } = runtime
  const program = runtime.versionCommand()?.program
  if (program === undefined) return ok('runtime/app', { label })
  if (!isOnPath(program, env)) return warn('runtime/not-on-path', { label, program })
  if (!version) return warn('runtime/no-version', { label, program })
  if (isOlder(version, versions.least)) return warn('runtime/too-old', { label, version, least: versions.least })
  return ok('runtime/version', { label, version, tested: version !== versions.tested && versions.tested })
}

function brokenSettings({ cwd }: Workspace, runtime: Runtime): Check[] {
  const paths = new Set((['user', 'project'] as const).map((scope) => runtime.hooks.settingsPath(scope, cwd)))
  return [...paths].flatMap(
    (path) =>
      recover(
        () => void editHooks(new SettingsText(path, readText(path) ?? ''), runtime, undefined),
        (error) => fail('hooks/broken', { cause: causeOf(error), label: runtime.label }),
      ) ?? [],
  )
}

/** `isNeeded`: no other runtime has the hook, so it was not left out on purpose. */
export function checkHooks(workspace: Workspace, runtime: Runtime, isNeeded: boolean): Check[] {
  const { cwd, env } = workspace
  const { label, hooks } = runtime
  const { registered, byPlugin, disabledBy, untrusted, unreadable, rivalIn } = hooks.setup(cwd)
  const install = (path?: string): string =>
    say('doctor/install', { runtime: runtime.name, isProject: path && path !== hooks.settingsPath('user', cwd) })

  const files = registered.map(({ path, commands, missing }) => {
    const started = commands.flatMap((command) => Object.values(launcherIn(command) ?? {}))
    const gone = started.find((file) => !existsSync(file))
    if (gone) return fail('hooks/gone', { path, gone, fix: install(path) })
    if (missing.length > 0) return warn('hooks/missing', { path, events: listed(missing), fix: install(path) })
    if (unreadable) return fail('hooks/unreadable', { cause: unreadable, label })
    if (untrusted)
      return fail('hooks/untrusted', {
        label,
        events: listed(untrusted),
        fix: hooks.howToTrust && say(hooks.howToTrust),
      })
    if (!hooks.ifSilent) return ok('hooks/present', { path, byPlugin })
    if (path !== registered[0]?.path) return ok('hooks/copy', { path })
    if (hasFired(workspace, runtime, path, cwd)) return ok('hooks/fired', { path })
    return warn('hooks/silent', { path, fix: say(hooks.ifSilent) })
  })
  const plugin = isOnPath('forge-hook', env) ? ok('hooks/plugin') : fail('hooks/not-on-path', { fix: install() })
  const none = (isNeeded ? fail : warn)('hooks/none', { label, fix: install() })

  return [
    ...brokenSettings(workspace, runtime),
    ...(files.length > 0 ? files : [byPlugin ? plugin : none]),
    ...(rivalIn ? [warn('hooks/rival', { path: rivalIn })] : []),
    ...(disabledBy ? [fail('hooks/disabled', { setting: disabledBy })] : []),
    ...(hooksAreOff(env) ? [warn('hooks/off')] : []),
  ]
}

/** Says for how long the runtime keeps a session, where it deletes them. */
export function checkLifetime({ cwd }: Workspace, { label, sessionLifetime }: Runtime): Check[] {
  const lifetime = sessionLifetime?.(cwd)
  if (!lifetime) return []
  return [
    lifetime.days >= 1
      ? ok('state/lifetime', { label, ...lifetime })
      : warn('state/no-lifetime', { label, ...lifetime }),
  ]
}
