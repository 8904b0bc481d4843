export { actionsIn } from './actions.ts'
export { codexAnswerArguments } from './codex/ask.ts'
export type { Command } from './command.ts'
export { type Launcher, launcherIn } from './hook-command.ts'
export { editHooks, placesOfOthers } from './hook-settings.ts'
export type { HookAnswer, HookEvent, HookSetup, Scope } from './hooks.ts'
export { modelNamed, recognised, runtimesFor } from './list.ts'
export { editMcp, type McpServer } from './mcp-settings.ts'
export { allowTools } from './permission-settings.ts'
export type { Obstacle } from './plugin.ts'
export { editValues } from './plugin-settings.ts'
export type {
  Host,
  LiveSession,
  Runtime,
  Session,
  SessionFile,
  Successor,
  Window,
  WindowHints,
} from './runtime.ts'
export { SettingsText } from './settings-text.ts'
export { isoTime } from './speech.ts'
