import { join, resolve } from 'node:path'
import { readText, statOf, stringOf } from '@forge/system'
import { isSameFolder } from '../folders.ts'
import type { Host, Runtime } from '../runtime.ts'
import { askCommand, codexDecider } from './ask.ts'
import { codexHooks } from './hooks.ts'
import { MESSAGE_READER } from './message-reader.ts'
import { datedPath, threadsUnder } from './rollouts.ts'
import { CodexSession, titlesPath } from './session.ts'
import { codexWindow } from './window.ts'

/** Codex locks a file for each thread that it has open. A killed one leaves the file, and Linux tells if it is held. */
function isLive(home: string, sessionId: string): boolean {
  const lock = statOf(join(home, 'thread-writer-locks', `${sessionId}.lock`))
  return (
    lock !== undefined && (process.platform !== 'linux' || (readText('/proc/locks')?.includes(`:${lock.ino} `) ?? true))
  )
}

export function codex(host: Host): Runtime {
  const home = resolve(host.env.CODEX_HOME || join(host.home, '.codex'))
  const root = join(home, 'sessions')
  const runtime: Runtime = {
    name: 'codex',
    label: 'Codex',
    versions: { least: '0.130.0', tested: '0.177.3' },
    root,
    lists: [titlesPath(home)],
    sessionVariables: /^CODEX_THREAD_ID$/,
    currentId: () => host.env.CODEX_THREAD_ID || undefined,
    callerIn: ({ threadId }) => stringOf(threadId),
    find: (prefix) => threadsUnder(root, prefix),
    // Its folders go by date, so only a session itself names its project.
    list: () => threadsUnder(root),
    listIn: threadsUnder,
    pathFor: (_, name) => datedPath(root, name),

    belongsTo(session, project): boolean {
      const folder = session instanceof CodexSession ? session.startFolder() : undefined
      return folder !== undefined && isSameFolder(folder, project)
    },

    recognises: (record) => typeof record.payload === 'object' && typeof record.timestamp === 'string',
    open: (path) => new CodexSession(runtime, home, path),
    resumeCommand: ({ id }) => ({ program: 'codex', args: ['resume', id] }),
    versionCommand: () => ({ program: 'codex', args: ['--version'] }),
    askCommand: ({ id }) => askCommand(id),
    isLive: (sessionId) => isLive(home, sessionId),
    defaultWindow: (project, hints) => codexWindow(home, project, hints),
    messageReader: MESSAGE_READER,
    mcpPath: (scope, project) => join(scope === 'user' ? home : join(project, '.codex'), 'config.toml'),
    hooks: codexHooks(home),
    decider: codexDecider(home),
  }
  return runtime
}
