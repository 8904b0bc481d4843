import { existsSync } from 'node:fs'
import { hooksAreOff, type Workspace } from '@forge/config'
import { isForgeError } from '@forge/messages'
import { editHooks, launcherIn, type Runtime, SettingsText } from '@forge/runtimes'
import { readText, runProgram } from '@forge/system'
import { type Check, fail, ok, warn } from './check.ts'
import { isOnPath } from './found.ts'
import { hasFired } from './hook-fired.ts'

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
  if (program === undefined) return ok('runtime', `${label} has a folder. An app's version cannot be asked for.`)
  const onPath = `Put ${program} on the PATH; --ask, --resume and "forge continue" need it there.`
  if (!isOnPath(program, env)) return warn('runtime', `${label} has a folder, but its program was not found.`, onPath)
  if (!version) return warn('runtime', `${label} did not tell its version.`, `Check that "${program}" starts.`)
  if (isOlder(version, versions.least)) {
    return warn('runtime', `${label} ${version} is older than ${versions.least}, and may not work.`, `Update ${label}.`)
  }
  return ok(
    'runtime',
    `${label} ${version}${version === versions.tested ? '' : ` (Forge was tested with ${versions.tested})`}`,
  )
}

function brokenSettings({ cwd }: Workspace, runtime: Runtime): Check[] {
  const paths = new Set((['user', 'project'] as const).map((scope) => runtime.hooks.settingsPath(scope, cwd)))
  return [...paths].flatMap((path) => {
    try {
      editHooks(new SettingsText(path, readText(path) ?? ''), runtime, undefined)
      return []
    } catch (error) {
      if (!isForgeError(error)) throw error
      return fail(
        'hooks',
        error.message.replace(/, so it was left.*/, '.'),
        `Correct it; ${runtime.label} ignores it until then.`,
      )
    }
  })
}

/** `isNeeded`: no other runtime has the hook, so it was not left out on purpose. */
export function checkHooks(workspace: Workspace, runtime: Runtime, isNeeded: boolean): Check[] {
  const { registered, byPlugin, disabledBy, untrusted, unreadable, rivalIn } = runtime.hooks.setup(workspace.cwd)
  const install = (path?: string): string =>
    `Run "forge install ${runtime.name}${path && path !== runtime.hooks.settingsPath('user', workspace.cwd) ? ' --project' : ''}".`
  const files = registered.map(({ path, commands, missing }) => {
    const gone = commands
      .flatMap((command) => Object.values(launcherIn(command) ?? {}))
      .find((file) => !existsSync(file))
    if (gone) return fail('hooks', `The hook in ${path} starts ${gone}, which is gone.`, install(path))
    if (missing.length > 0) return warn('hooks', `${path} lacks hooks for ${missing.join(', ')}.`, install(path))
    if (unreadable) return fail('hooks', unreadable, `Correct it; ${runtime.label} cannot start until then.`)
    if (untrusted)
      return fail(
        'hooks',
        `${runtime.label} skips the hooks for ${untrusted.join(', ')}, which are not trusted or are off.`,
        runtime.hooks.howToTrust ?? '',
      )
    const { ifSilent } = runtime.hooks
    if (ifSilent && path !== registered[0]?.path)
      return ok('hooks', `The hook is also in ${path}; whether that copy fires cannot be told.`)
    if (ifSilent && !hasFired(workspace, runtime, path, workspace.cwd))
      return warn('hooks', `The hook is in ${path}, but has not fired since that file last changed.`, ifSilent)
    if (ifSilent) return ok('hooks', `The hook is in ${path}, and has fired.`)
    return ok('hooks', `The hook is in ${path}${byPlugin ? ', so the plugin leaves the gate to it' : ''}.`)
  })
  const plugin = isOnPath('forge-hook', workspace.env)
    ? ok('hooks', 'The plugin runs the hook.')
    : fail('hooks', 'The plugin is on, but forge-hook is not on the PATH.', install())
  const none = (isNeeded ? fail : warn)(
    'hooks',
    `${runtime.label} has no hook of Forge's, so nothing will ask for a handoff.`,
    install(),
  )
  return [
    ...brokenSettings(workspace, runtime),
    ...(files.length > 0 ? files : [byPlugin ? plugin : none]),
    ...(rivalIn
      ? [warn('hooks', `${rivalIn} has another hook that asks for handoffs.`, 'Remove it, or both will ask.')]
      : []),
    ...(disabledBy ? [fail('hooks', `All hooks are turned off by ${disabledBy}.`, 'Remove that setting.')] : []),
    ...(hooksAreOff(workspace.env)
      ? [warn('hooks', 'FORGE_HOOKS turns the hook off in this environment.', 'Unset FORGE_HOOKS.')]
      : []),
  ]
}
