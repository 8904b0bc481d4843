export { providerSettings } from './codex/config.ts'
export type { Command } from './command.ts'
export { type Launcher, launcherIn } from './hook-command.ts'
export { editHooks, placesOfOthers } from './hook-settings.ts'
export type { HookAnswer, HookEvent, HookSetup, Scope } from './hooks.ts'
export { modelNamed, recognised, runtimesFor } from './list.ts'
export { editMcp, MCP_NAME, type McpServer } from './mcp-settings.ts'
export type { Obstacle } from './plugin.ts'
export { editValues } from './plugin-settings.ts'
export type {
  Draft,
  Host,
  LiveSession,
  Origin,
  Runtime,
  RuntimeName,
  Session,
  SessionFile,
  Successor,
  Window,
  WindowHints,
  WindowSource,
} from './runtime.ts'
export { SettingsText } from './settings-text.ts'
export { isoTime } from './speech.ts'
