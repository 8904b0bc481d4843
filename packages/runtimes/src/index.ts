export { type Launcher, launcherIn } from './hook-command.ts'
export { withHooks } from './hook-settings.ts'
export type { HookAnswer, HookEvent, HookSetup, Scope } from './hooks.ts'
export { modelNamed, runtimesFor } from './list.ts'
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
