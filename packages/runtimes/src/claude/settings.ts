import { join } from 'node:path'
import { orUndefined } from '@forge/messages'
import { namesIn, projectFolders, stringOf } from '@forge/system'
import type { Launch } from '../launch.ts'
import { objectAt } from '../records.ts'
import type { Host } from '../runtime.ts'
import { layeredSettings, merged, type Settings, type SettingsFile, settingsAt } from '../settings.ts'

/** The mod sets the client's window where that is too large, and notes `<its figure>/<the user's own>` here. */
const TOLD_WINDOW = 'FORGE_MOD_WINDOW'

const MANAGED_FOLDERS: Record<string, string> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
}

export function configFolder(host: Host): string {
  return host.env.CLAUDE_CONFIG_DIR || join(host.home, '.claude')
}

/** The client's own state, with its MCP servers and a few older settings. */
export function statePath(host: Host): string {
  return join(host.env.CLAUDE_CONFIG_DIR || host.home, '.claude.json')
}

export function settingsFiles(host: Host, project: string | undefined): SettingsFile[] {
  // In a subfolder of a repository, the client also reads the root's local file, and that wins.
  const [, ...above] = project ? projectFolders(project) : []
  const atRoot = above.slice(-1).map((root) => settingsAt(join(root, '.claude', 'settings.local.json')))
  return [...layeredSettings(configFolder(host), project && join(project, '.claude')), ...atRoot]
}

/** The settings of an administrator, where they are files and not a device policy. */
export function managedSettings(
  folder: string = MANAGED_FOLDERS[process.platform] ?? '/etc/claude-code',
): SettingsFile[] {
  const dropIns = (orUndefined(() => namesIn(join(folder, 'managed-settings.d'))) ?? []).filter((name) =>
    /^[^.].*\.json$/.test(name),
  )
  const names = ['managed-settings.json', ...dropIns.sort().map((name) => join('managed-settings.d', name))]
  return names.map((name) => settingsAt(join(folder, name)))
}

/** The environment as the user has set it. */
export function ownEnvironment({ env }: Host): Host['env'] {
  const [told, own] = env[TOLD_WINDOW]?.split('/') ?? []
  const isTold = told !== undefined && told === env.CLAUDE_CODE_AUTO_COMPACT_WINDOW
  return isTold ? { ...env, CLAUDE_CODE_AUTO_COMPACT_WINDOW: own || undefined } : env
}

export interface ClientSettings extends Settings {
  /** The weakest first. */
  layers: SettingsFile[]
  statePath: string
}

/** What a client in `project` goes by: the user's and the project's files, then its flags, then an administrator's. */
export function readSettings(
  host: Host,
  project: string | undefined,
  launch: Launch = {},
  managed: SettingsFile[] = managedSettings(),
): ClientSettings {
  const profile = stringOf(launch.profile)
  const flags = [...(profile ? [settingsAt(profile)] : []), { path: '', values: objectAt(launch, 'settings') }]
  const layers = [...settingsFiles(host, project), ...flags, ...managed]
  const env = { ...(objectAt(launch, 'env') as Host['env']), ...ownEnvironment(host) }
  return { ...merged({ ...host, env }, layers), layers, statePath: statePath(host) }
}

/** Whether a variable is on, in any of the client's words for that. */
export function isOn(value: unknown): boolean {
  return /^(1|true|yes|on)$/i.test(`${value}`.trim())
}

export function enablesPlugin(files: SettingsFile[]): boolean {
  const plugins = Object.assign({}, ...files.map(({ values }) => objectAt(values, 'enabledPlugins')))
  return Object.entries(plugins).some(([name, value]) => value === true && name.startsWith('forge@'))
}
