export { arbitrarySession, arbitraryText } from './arbitraries.ts'
export * from './builders.ts'
export { type ClaudeRun, claudeBinary, claudeEnvironment, clientProblem, runClaude } from './claude-client.ts'
export { judgeReload, type Verdict } from './judge.ts'
export {
  type Block,
  blocksOf,
  type Message,
  type MockReply,
  type MockRequest,
  newsOf,
  startMock,
  textOf,
} from './mock-anthropic.ts'
export { FIXTURES, type Outcome, ROOT, Scratch } from './scratch.ts'
export { Terminal, until } from './terminal.ts'
export { type Row, rowsIn, Transcript } from './transcript.ts'
