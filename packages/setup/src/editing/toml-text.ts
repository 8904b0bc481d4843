import { isDeepStrictEqual } from 'node:util'
import { objectAt, type SettingsEdit } from '@forge/runtimes'
import { isRecord, type JsonObject } from '@forge/system'
import { parse, stringify, TomlError } from 'smol-toml'
import { withFinalNewline } from './settings-file.ts'

// A library that writes TOML drops the comments, so a file is edited as text, and then parsed to check the edit.

/** Through JSON, so that tables compare as plain objects. Empty tables are left out, since they set nothing. */
export function tomlValues(text: string): JsonObject {
  const isEmpty = (value: unknown): boolean => isRecord(value) && Object.keys(value).length === 0
  return JSON.parse(JSON.stringify(parse(text)), (_, value) => (isEmpty(value) ? undefined : value)) ?? {}
}

function withTable(text: string, section: string, name: string, table: JsonObject | undefined): string {
  // The table and those inside it, each with the blank line before it.
  const present = new RegExp(
    `(?<=^|\\n)\\n?\\[${section}\\.${name}(\\.[^\\]\\n]+)?\\][^\\n]*\\n?([^[#\\n][^\\n]*\\n?)*`,
    'g',
  )
  const rest = text.replace(present, '')
  return table
    ? `${rest && `${withFinalNewline(rest)}\n`}${stringify({ [section]: { [name]: table } }).trim()}\n`
    : rest
}

function withKey(text: string, section: string, name: string, value: unknown): string {
  const lines = withFinalNewline(text).split('\n')
  const heading = lines.findIndex((line) => line.trim().startsWith(`[${section}]`))
  const setting = value === undefined ? '' : stringify({ [name]: value }).trim()
  if (heading < 0) return setting ? [...(text ? lines : []), `[${section}]`, setting, ''].join('\n') : text
  const assignment = new RegExp(`^(\\s*)${name}\\s*=[^#]*?(\\s*#.*)?$`)
  const at = lines.findIndex((line, index) => index > heading && (assignment.test(line) || /^\s*\[/.test(line)))
  const [found, indent, comment = ''] = assignment.exec(lines[at] ?? '') ?? []
  if (!found) return setting ? lines.toSpliced(heading + 1, 0, setting).join('\n') : text
  const kept = (setting + comment).trim()
  return lines.toSpliced(at, 1, ...(kept ? [indent + kept] : [])).join('\n')
}

/** Sets or removes a key or a table inside a section. Undefined when the file's form does not allow that safely. */
export function editToml(text: string, { place: [section, name], value }: SettingsEdit): string | undefined {
  const before = tomlValues(text)
  const { [name]: present, ...others } = objectAt(before, section)
  if (isDeepStrictEqual(present, value)) return text
  const isTable = isRecord(value ?? present)
  const edited = isTable ? withTable(text, section, name, value as JsonObject) : withKey(text, section, name, value)
  const wanted = stringify({ ...before, [section]: value === undefined ? others : { ...others, [name]: value } })
  try {
    return isDeepStrictEqual(tomlValues(edited), tomlValues(wanted)) ? edited : undefined
  } catch (error) {
    if (!(error instanceof TomlError)) throw error
    return undefined
  }
}
