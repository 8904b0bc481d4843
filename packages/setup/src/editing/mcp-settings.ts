import { say } from '@forge/messages'
import { objectAt } from '@forge/runtimes'
import type { JsonObject } from '@forge/system'
import { TomlError } from 'smol-toml'
import { editValues } from './json-values.ts'
import { badSettings, SettingsText } from './settings-text.ts'
import { editToml, tomlValues } from './toml-text.ts'

/** Other products' servers go by "forge". */
const MCP_NAME = 'forge-reload'

export type McpServer = { command: string; args: string[]; env?: Record<string, string> }

/** Beside the command, an entry may hold the user's own variables, and what they have allowed the server. */
function merged(present: JsonObject, { command, args, env }: McpServer): JsonObject {
  const { env: _, ...kept } = present
  const { FORGE_HOME: _home, ...theirs } = objectAt(present, 'env')
  const all = { ...theirs, ...env }
  return { ...kept, command, args, ...(Object.keys(all).length > 0 && { env: all }) }
}

function editServersInToml(path: string, text: string, server: McpServer | undefined): string {
  let edited: string | undefined
  try {
    const present = objectAt(objectAt(tomlValues(text), 'mcp_servers'), MCP_NAME)
    edited = editToml(text, { place: ['mcp_servers', MCP_NAME], value: server && merged(present, server) })
  } catch (error) {
    if (!(error instanceof TomlError)) throw error
    throw badSettings(path, say('settings/not-toml', error))
  }
  if (edited === undefined) throw badSettings(path, say('settings/mcp-form'))
  return edited
}

/** A runtime's list of MCP servers with Forge's in it, or without when there is no `server`. Nothing else changes. */
export function editMcp(path: string, text: string, server: McpServer | undefined): string {
  if (!server && !text.includes(MCP_NAME)) return text
  if (path.endsWith('.toml')) return editServersInToml(path, text, server)
  const file = new SettingsText(path, text)
  const present = objectAt(objectAt(file.values(), 'mcpServers'), MCP_NAME)
  editValues(file, [
    { place: ['mcpServers', MCP_NAME], value: server && { type: 'stdio', ...merged(present, server) } },
  ])
  return file.text
}
