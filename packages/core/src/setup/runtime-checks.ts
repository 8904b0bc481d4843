import { existsSync } from 'node:fs'
import { launcherIn, type Runtime, withHooks } from '@forge/runtimes'
import { isForgeError, readText } from '@forge/transcript'
import type { Places } from '../places.ts'
import { runProgram } from '../run-program.ts'
import { type Check, fail, ok, warn } from './check.ts'
import { isOnPath } from './found.ts'

export async function checkVersion({ cwd, env }: Places, runtime: Runtime): Promise<Check> {
  const { label, versions } = runtime
  const command = runtime.versionCommand()
  const onPath = `Put ${command.program} on the PATH; --ask, --resume and "forge continue" need it there.`
  if (!isOnPath(command.program, env))
    return warn('runtime', `${label} has a folder, but its program was not found.`, onPath)
  const { stdout } = await runProgram(command, { cwd, env, timeoutMs: 10_000 })
  const version = /\d+\.\d+\.\d+/.exec(stdout)?.[0]
  if (!version) return warn('runtime', `${label} did not tell its version.`, `Check that "${command.program}" starts.`)
  if (version.localeCompare(versions.least, 'en', { numeric: true }) < 0) {
    return warn('runtime', `${label} ${version} is older than ${versions.least}, and may not work.`, `Update ${label}.`)
  }
  return ok(
    'runtime',
    `${label} ${version}${version === versions.tested ? '' : ` (Forge was tested with ${versions.tested})`}`,
  )
}

function brokenSettings({ cwd }: Places, runtime: Runtime): Check[] {
  const paths = new Set((['user', 'project'] as const).map((scope) => runtime.hooks.settingsPath(scope, cwd)))
  return [...paths].flatMap((path) => {
    try {
      withHooks({ path, text: readText(path) ?? '' }, runtime, undefined)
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

export function checkHooks(places: Places, runtime: Runtime): Check[] {
  const { registered, byPlugin, disabledBy } = runtime.hooks.setup(places.cwd)
  const install = (path?: string): string =>
    `Run "forge install ${runtime.name}${path && path !== runtime.hooks.settingsPath('user', places.cwd) ? ' --project' : ''}".`
  const files = registered.map(({ path, commands, missing }) => {
    const gone = commands
      .flatMap((command) => Object.values(launcherIn(command) ?? {}))
      .find((file) => !existsSync(file))
    if (gone) return fail('hooks', `The hook in ${path} starts ${gone}, which is gone.`, install(path))
    if (missing.length > 0) return warn('hooks', `${path} lacks hooks for ${missing.join(', ')}.`, install(path))
    return ok('hooks', `The hook is in ${path}${byPlugin ? ', so the plugin leaves the gate to it' : ''}.`)
  })
  const plugin = isOnPath('forge-hook', places.env)
    ? ok('hooks', 'The plugin runs the hook.')
    : fail('hooks', 'The plugin is on, but forge-hook is not on the PATH.', install())
  const none = fail('hooks', `${runtime.label} has no hook of Forge's, so nothing will ask for a handoff.`, install())
  const isOff = /^(off|0|false)$/i.test(places.env.FORGE_HOOKS ?? '')
  return [
    ...brokenSettings(places, runtime),
    ...(files.length > 0 ? files : [byPlugin ? plugin : none]),
    ...(disabledBy ? [fail('hooks', `All hooks are turned off by ${disabledBy}.`, 'Remove that setting.')] : []),
    ...(isOff ? [warn('hooks', 'FORGE_HOOKS turns the hook off in this environment.', 'Unset FORGE_HOOKS.')] : []),
  ]
}
