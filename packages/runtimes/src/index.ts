export { type Launcher, launcherIn } from './hook-command.ts'
export { editHooks } from './hook-settings.ts'
export type { HookAnswer, HookEvent, HookSetup, Scope } from './hooks.ts'
export { modelNamed, runtimesFor } from './list.ts'
export type { Obstacle } from './plugin.ts'
export { editValues } from './plugin-settings.ts'
export type {
  Command,
  Draft,
  Host,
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
