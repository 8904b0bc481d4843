import { existsSync, lstatSync, readFileSync, readlinkSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { withLock, writeWhole } from '@forge/history'
import {
  editHooks,
  editValues,
  type HookSetup,
  type Launcher,
  placesOfOthers,
  type Runtime,
  SettingsText,
} from '@forge/runtimes'
import { ForgeError, statOf, systemCode, systemReason, type Warning } from '@forge/transcript'
import { realPath } from '../paths.ts'
import { Places } from '../places.ts'
import type { Surroundings } from '../request.ts'
import { foundRuntimes, isOnPath } from './found.ts'
import { announcePlugin } from './plugin.ts'

/** With no `runtime`, it is for every one that is found. */
export interface UninstallRequest extends Surroundings {
  /** The project's settings, and not the user's. */
  project?: boolean
  dryRun?: boolean
}

export interface InstallRequest extends UninstallRequest {
  /** The path of the `forge-hook` script, which comes with the commands and not with the library. */
  hookScript: string
  /** The folder of the package that holds that script and the plugin. Left out, the plugin is left as it is. */
  pluginFolder?: string
}

export interface SettingsChange {
  runtime: string
  path: string
  changed: boolean
  /** The events that Forge is hooked to afterwards. */
  events: string[]
  /** What became of the plugin. `left`: it was not asked for, or comes from a place that the user chose. */
  plugin: 'added' | 'present' | 'removed' | 'left'
  /** The copy made first. Null when there was no file, no change or only a dry run. */
  backup: string | null
}

export interface InstallReport {
  changes: SettingsChange[]
  warnings: Warning[]
}

const isWindows = process.platform === 'win32'

type Change = Partial<InstallRequest>

/** The file that a link leads to, even one that does not exist yet, so that the link stays a link. */
function targetOf(path: string): string {
  const isDangling = !existsSync(path) && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
  return realPath(isDangling ? resolve(realPath(dirname(path)), readlinkSync(path)) : path)
}

/** Byte for byte, since it is edited in place. */
function readSettings(path: string): string | undefined {
  if (!existsSync(path)) return undefined
  const bytes = readFileSync(path)
  if (Buffer.from(bytes.toString()).equals(bytes) && !bytes.includes(0)) return bytes.toString()
  throw new ForgeError('bad-settings', `${path} is not UTF-8, so it was left as it is. Save it as UTF-8 and try again.`)
}

function editPlugin(
  file: SettingsText,
  runtime: Runtime,
  { hookScript, pluginFolder }: Change,
): SettingsChange['plugin'] {
  const edits = hookScript && !pluginFolder ? undefined : runtime.plugin?.edits(file.values(), pluginFolder)
  if (!edits) return 'left'
  if (!editValues(file, edits)) return 'present'
  return pluginFolder ? 'added' : 'removed'
}

async function change(
  places: Places,
  runtime: Runtime,
  request: Change,
  launcher: Launcher | undefined,
): Promise<SettingsChange & { movesOthers: boolean }> {
  const path = runtime.hooks.settingsPath(request.project ? 'project' : 'user', places.cwd)
  const events = launcher ? [...new Set(runtime.hooks.entries.map(({ event }) => event))] : []
  const planned = (): {
    before: string | undefined
    after: string
    result: SettingsChange & { movesOthers: boolean }
  } => {
    const before = readSettings(path)
    const file = new SettingsText(path, before ?? '')
    // The plugin first, since the hooks that are there tell whose it is.
    const plugin = editPlugin(file, runtime, request)
    const others = placesOfOthers(file).join()
    editHooks(
      file,
      runtime,
      launcher && { ...launcher, shell: (isWindows && runtime.hooks.windowsShell) || launcher.shell },
    )
    const after = file.text
    return {
      before,
      after,
      result: {
        runtime: runtime.name,
        path,
        changed: after !== (before ?? ''),
        events,
        plugin,
        backup: null,
        movesOthers: others !== placesOfOthers(file).join(),
      },
    }
  }
  const { result } = planned()
  if (request.dryRun || !result.changed) return result

  return withLock(places.home, 'settings', () => {
    const { before, after, result } = planned()
    if (!result.changed) return result
    const stamp = new Date().toISOString().replace(/[-:.]/g, '')
    const backup = join(places.home, 'backups', 'settings', `${runtime.name}-${stamp}-${basename(path)}`)
    if (before !== undefined) writeWhole(backup, before)
    const mode = statOf(path)?.mode
    writeWhole(targetOf(path), after, mode === undefined ? undefined : mode & 0o777)
    return { ...result, backup: before === undefined ? null : backup }
  })
}

function obstaclesTo({ label, hooks }: Runtime, setup: HookSetup, made: SettingsChange, request: Change): Warning[] {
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

function lostTrust({ label, hooks }: Runtime, { path }: SettingsChange): Warning[] {
  const message = `Your own hooks have moved up in ${path}, and ${label} skips them until you trust them again.`
  return hooks.howToTrust ? [{ code: 'hooks-moved', message: `${message} ${hooks.howToTrust}` }] : []
}

function leftElsewhere({ registered }: HookSetup, changes: SettingsChange[]): Warning[] {
  const others = registered.filter(({ path }) => changes.every((change) => change.path !== path))
  return others.map(({ path }) => ({ code: 'hook-remains', message: `The hook is also in ${path}.` }))
}

async function changeAll(places: Places, request: Change, launcher: Launcher | undefined): Promise<InstallReport> {
  const runtimes = request.runtime === undefined ? foundRuntimes(places) : places.runtimes
  if (runtimes.length === 0) {
    const names = places.runtimes.map(({ name }) => name).join(', ')
    throw new ForgeError('no-runtime', `No runtime was found. Install one first, or name it: ${names}.`)
  }
  const changes: SettingsChange[] = []
  const warnings: Warning[] = []
  try {
    for (const runtime of runtimes) {
      const { movesOthers, ...made } = await change(places, runtime, request, launcher)
      changes.push(made)
      const setup = runtime.hooks.setup(places.cwd)
      warnings.push(...(launcher ? obstaclesTo(runtime, setup, made, request) : leftElsewhere(setup, changes)))
      if (movesOthers) warnings.push(...lostTrust(runtime, made))
    }
  } catch (error) {
    if (!systemCode(error)) throw error
    const { path } = error as NodeJS.ErrnoException
    throw new ForgeError('write-failed', `The settings were not changed: ${systemReason(error)} (${path}).`, {
      cause: error,
    })
  }
  for (const change of request.dryRun ? [] : changes) warnings.push(...(await announcePlugin(places, change, request)))
  return { changes, warnings }
}

/** Registers the hook and the plugin in a runtime's settings, leaving everything else there as it is. */
export async function install(request: InstallRequest): Promise<InstallReport> {
  const places = new Places(request)
  // On Windows a runtime runs hooks in Git Bash, and in PowerShell where there is none.
  const hasBash = !isWindows || isOnPath('git', places.env)
  const home = places.env.FORGE_HOME ? places.home : undefined
  const script = resolve(places.cwd, request.hookScript)
  const pluginFolder = request.pluginFolder && resolve(places.cwd, request.pluginFolder)
  const launcher: Launcher = { node: process.execPath, script, home, shell: hasBash ? 'sh' : 'powershell' }
  return changeAll(places, { ...request, pluginFolder }, launcher)
}

/** Removes Forge's entries from a runtime's settings, and no others. */
export async function uninstall(request: UninstallRequest = {}): Promise<InstallReport> {
  return changeAll(new Places(request), { ...request, hookScript: undefined, pluginFolder: undefined }, undefined)
}
