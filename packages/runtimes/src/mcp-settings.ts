import { isDeepStrictEqual } from 'node:util'
import { ForgeError } from '@forge/messages'
import type { JsonObject } from '@forge/system'
import { parse, stringify, TomlError } from 'smol-toml'
import { editValues } from './plugin-settings.ts'
import { objectAt } from './records.ts'
import { SettingsText } from './settings-text.ts'

/** Other products' servers go by "forge". */
const MCP_NAME = 'forge-reload'

export type McpServer = { command: string; args: string[]; env?: Record<string, string> }

/** One of Forge's tables, with the blank line before it and its keys. */
const OWN_TABLE = /(?<=^|\n)(\r?\n)?\[mcp_servers\.forge-reload(\.[^\]\n]+)?\][^\n]*\n?([^[#\r\n][^\n]*\n?)*/g

function refusal(path: string, why: string): ForgeError {
  return new ForgeError('bad-settings', `${path} ${why}, so it was left as it is. Correct it and try again.`)
}

function split(path: string, text: string): { own: JsonObject; others: JsonObject } {
  try {
    // Through JSON, so that tables compare as plain objects.
    const values = JSON.parse(JSON.stringify(parse(text.replace(/^\ufeff/, ''))))
    const { [MCP_NAME]: own = {}, ...servers } = objectAt(values, 'mcp_servers')
    return { own: own as JsonObject, others: { ...values, mcp_servers: servers } }
  } catch (error) {
    if (!(error instanceof TomlError)) throw error
    throw refusal(path, `is not valid TOML (line ${error.line})`)
  }
}

/** Beside the command, an entry may hold the user's own variables, and what they have allowed the server. */
function over(present: JsonObject, { command, args, env }: McpServer): JsonObject {
  const { env: _, ...kept } = present
  const { FORGE_HOME: _home, ...theirs } = objectAt(present, 'env')
  const all = { ...theirs, ...env }
  return { ...kept, command, args, ...(Object.keys(all).length > 0 && { env: all }) }
}

/** A library that writes TOML drops the comments, so Forge's table is cut out or appended as text. */
function editToml(path: string, text: string, server: McpServer | undefined): string {
  const before = split(path, text)
  const wanted = server ? over(before.own, server) : {}
  if (isDeepStrictEqual(before.own, wanted)) return text
  const rest = text.replace(OWN_TABLE, '')
  const gap = rest === '' ? '' : rest.endsWith('\n') ? '\n' : '\n\n'
  const table = `${gap}${stringify({ mcp_servers: { [MCP_NAME]: wanted } }).trim()}\n`
  const edited = rest + (server ? table.replaceAll('\n', text.includes('\r\n') ? '\r\n' : '\n') : '')
  if (isDeepStrictEqual(split(path, edited), { own: wanted, others: before.others })) return edited
  throw refusal(path, 'lists its MCP servers in a form that Forge cannot edit')
}

/** A runtime's list of MCP servers with Forge's in it, or without when there is no `server`. Nothing else changes. */
export function editMcp(path: string, text: string, server: McpServer | undefined): string {
  if (!server && !text.includes(MCP_NAME)) return text
  if (path.endsWith('.toml')) return editToml(path, text, server)
  const file = new SettingsText(path, text)
  const present = objectAt(objectAt(file.values(), 'mcpServers'), MCP_NAME)
  editValues(file, [{ place: ['mcpServers', MCP_NAME], value: server && { type: 'stdio', ...over(present, server) } }])
  return file.text
}
