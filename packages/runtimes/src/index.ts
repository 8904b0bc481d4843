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
  WindowSource,
} from './runtime.ts'
