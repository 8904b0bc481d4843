import { join } from 'node:path'
import { isForgeError, say } from '@forge/messages'
import { foldersUpFrom, isRecord, type JsonObject, namesIn, readText, statOf } from '@forge/system'
import { parse, TomlError } from 'smol-toml'
import { isSameFolder } from '../folders.ts'
import { objectAt } from '../records.ts'
import type { SettingsFile } from '../settings.ts'

const PROFILE = '.config.toml'

type ConfigFile = SettingsFile & { problem?: string }

/** A broken file counts as empty here, since Codex itself stops and says why. */
function configIn(path: string): ConfigFile {
  try {
    return { path, values: parse(readText(path) ?? '') }
  } catch (error) {
    if (error instanceof TomlError)
      return { path, values: {}, problem: say('codex/bad-config', { path, line: error.line }) }
    if (isForgeError(error)) return { path, values: {}, problem: error.message }
    throw error
  }
}

export function configAt(folder: string): ConfigFile {
  return configIn(join(folder, 'config.toml'))
}

export function profileAt(home: string, name: string): ConfigFile {
  return configIn(join(home, name + PROFILE))
}

export function profileNames(home: string): string[] {
  return namesIn(home)
    .flatMap((name) => (name.endsWith(PROFILE) ? name.slice(0, -PROFILE.length) : []))
    .sort()
}

/** `over` laid on `under`, table by table. */
export function layered(under: JsonObject, over: JsonObject): JsonObject {
  const both = Object.entries(over).map(([key, value]) => [
    key,
    isRecord(value) ? layered(objectAt(under, key), value) : value,
  ])
  return { ...under, ...Object.fromEntries(both) }
}

/** The user's config, with the profile that an older Codex lets it choose. */
export function withOwnProfile(values: JsonObject): JsonObject {
  return layered(values, objectAt(objectAt(values, 'profiles'), `${values.profile}`))
}

/** The folders from the repository's root down to `cwd`, or that alone outside a repository. */
function foldersDownTo(cwd: string, markers: string[]): string[] {
  const folders = foldersUpFrom(cwd)
  const root = folders.findIndex((folder) => markers.some((name) => statOf(join(folder, name))))
  return root < 0 ? [cwd] : folders.slice(0, root + 1).reverse()
}

/** The project's folders whose config Codex reads: those that the user has trusted, by themselves or with the root. */
function trustedFolders(user: JsonObject, cwd: string): string[] {
  const folders = foldersDownTo(cwd, [user.project_root_markers ?? '.git'].flat().map(String))
  const [root = cwd] = folders
  const projects = objectAt(user, 'projects')
  const trustOf = (folder: string): unknown =>
    objectAt(projects, Object.keys(projects).find((path) => isSameFolder(path, folder)) ?? '').trust_level
  // A worktree has the trust of its main checkout, which lies elsewhere.
  const inherited = (): unknown => trustOf(root) ?? (statOf(join(root, '.git'))?.isFile() && 'trusted')
  return folders.filter((folder) => statOf(join(folder, '.codex')) && (trustOf(folder) ?? inherited()) === 'trusted')
}

/** The user's config, then a profile, then the project's, the nearest last. */
export function configFiles(home: string, project: string | undefined, profile?: string): SettingsFile[] {
  const user = configAt(home)
  const inProject = project ? trustedFolders(user.values, project) : []
  return [
    { ...user, values: withOwnProfile(user.values) },
    ...(profile ? [profileAt(home, profile)] : []),
    ...inProject.map((folder) => configAt(join(folder, '.codex'))),
  ]
}
