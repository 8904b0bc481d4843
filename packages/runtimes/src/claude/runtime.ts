import { basename, dirname, join, resolve, sep } from 'node:path'
import { namesIn } from '@forge/system'
import { isSameFolder, sessionsIn, sessionsInProjects } from '../folders.ts'
import { idForChoice } from '../models.ts'
import { isLive, liveSessions } from '../registry.ts'
import type { Host, Runtime, SessionFile, Window } from '../runtime.ts'
import { askCommand, CLAUDE_DECIDER } from './ask.ts'
import { claudeHooks } from './hooks.ts'
import { MESSAGE_READER } from './message-reader.ts'
import { claudePlugin, recallRulesFor } from './plugin.ts'
import { reloadListAt } from './reload-list.ts'
import { CLAUDE_SCREEN } from './screen/reader.ts'
import { ClaudeSession } from './session.ts'
import { configFolder, readSettings } from './settings.ts'
import { slugOf } from './slug.ts'
import { windowOf } from './window.ts'

const USUAL_LIFETIME_DAYS = 30

function worktreesOf(project: string): string {
  return join(project, '.claude', 'worktrees') + sep
}

export function claude(host: Host): Runtime {
  const config = resolve(configFolder(host))
  const root = join(config, 'projects')
  const holds = (path: string): boolean => isSameFolder(dirname(dirname(path)), root)
  const reloadList = reloadListAt(join(config, 'forge_history.json'))
  const runtime: Runtime = {
    name: 'claude',
    label: 'Claude Code',
    versions: { least: '2.1.139', tested: '2.1.358' },
    root,
    lists: [reloadList.path],
    sessionVariables: /^(CLAUDECODE|CLAUDE_PID|CLAUDE_CODE_(SESSION_ID|ENTRYPOINT)|CLAUDE_PROJECT_DIR)$/,
    currentId: () => host.env.CLAUDE_CODE_SESSION_ID || undefined,
    find: (prefix) => sessionsInProjects(root, prefix),
    listIn: sessionsInProjects,
    pathFor: (project, name) => join(root, slugOf(project), name),

    list(project): SessionFile[] {
      const isWanted = (name: string): boolean =>
        !project || name === slugOf(project) || name.startsWith(slugOf(worktreesOf(project)))
      return namesIn(root).flatMap((name) => (isWanted(name) ? sessionsIn(join(root, name)) : []))
    },

    belongsTo(session, project): boolean {
      const { cwd } = session.origin()
      // A session that names a folder with another slug was moved here, together with its project.
      if (cwd === undefined || slugOf(cwd) !== basename(dirname(session.path))) return true
      return isSameFolder(cwd, project) || cwd.startsWith(worktreesOf(project))
    },

    open: (path) => new ClaudeSession(runtime, host, path),
    recognises: (record) => typeof record.uuid === 'string',
    resumeCommand: ({ id, path }) => ({ program: 'claude', args: ['--resume', holds(path) ? id : path] }),
    versionCommand: () => ({ program: 'claude', args: ['--version'] }),
    askCommand: (session) => askCommand(runtime.resumeCommand(session)),
    liveSessions: () => liveSessions(config),
    isLive: (sessionId) => isLive(config, sessionId),

    defaultWindow(project, hints): Window {
      const settings = readSettings(host, project)
      const choice = `${settings.env.ANTHROPIC_MODEL ?? settings.values.model ?? ''}`
      return windowOf({ ...hints, model: idForChoice(choice), announcedModel: () => choice, settings })
    },

    messageReader: MESSAGE_READER,
    mcpPath: (scope, project) =>
      scope === 'user'
        ? join(host.env.CLAUDE_CONFIG_DIR ? config : host.home, '.claude.json')
        : join(project, '.mcp.json'),
    recallRules: recallRulesFor('plugin_forge_reload', 'forge-reload'),
    hooks: claudeHooks(host),
    plugin: claudePlugin(host),
    autopilot: { switchLine: (sessionId) => `/resume ${sessionId}` },
    screen: CLAUDE_SCREEN,
    decider: CLAUDE_DECIDER,
    scheduledRun: { command: { program: 'claude', args: ['-p'] }, variables: ['CLAUDE_CONFIG_DIR'] },
    reloadList,
    sessionLifetime: (project) => ({
      days: Number(readSettings(host, project).values.cleanupPeriodDays ?? USUAL_LIFETIME_DAYS),
      setting: 'cleanupPeriodDays',
      path: join(config, 'settings.json'),
    }),
    // The client starts its MCP servers itself.
    callerIn: () => liveSessions(config).find(({ processId }) => processId === process.ppid)?.sessionId,
  }
  return runtime
}
