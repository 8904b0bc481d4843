import { isRecord, type JsonObject, stringOf } from '@forge/system'

/** Everything that a registered command needs to start the hook with no help from the PATH. */
export interface Launcher {
  node: string
  script: string
  /** `$FORGE_HOME`, where that was set: an app started from the desktop would not see it. */
  home: string | undefined
  shell: 'sh' | 'powershell'
}

/** A comment in both shells, by which Forge knows its own entries. */
const SIGNATURE = '# forge-reload'
const SECONDS = 15
/** The mod sets this to its client's process id. A client that the agent starts inherits it, but has another id. */
export const MUTED_FOR = 'FORGE_MOD_QUIET'
const UNLESS_MUTED = {
  sh: `[ "\${${MUTED_FOR}:-no}" = "$CLAUDE_PID" ] || `,
  powershell: `if ($env:${MUTED_FOR} -and $env:${MUTED_FOR} -eq $env:CLAUDE_PID) { exit 0 }; `,
}

function quoted(text: string, shell: Launcher['shell']): string {
  if (shell === 'powershell') return `'${text.replace(/['\u2018-\u201b]/g, '$&$&')}'`
  // Git Bash takes a Windows path with either slash, and other tools read the forward one better.
  const path = /^[A-Za-z]:\\/.test(text) ? text.replaceAll('\\', '/') : text
  return `'${path.replaceAll("'", "'\\''")}'`
}

/**
 * The hook itself always exits 0, so a failure means that Node or Forge has moved. The command then tries the PATH,
 * and after that ends quietly.
 */
export function hookCommand(launcher: Launcher, words: string[], isMutedByMod = false): JsonObject {
  const { shell, home } = launcher
  const guard = isMutedByMod ? UNLESS_MUTED[shell] : ''
  const args = [...words, ...(home === undefined ? [] : ['--home', quoted(home, shell)])].join(' ')
  const direct = `${quoted(launcher.node, shell)} ${quoted(launcher.script, shell)} ${args}`
  if (shell === 'powershell') {
    const command = `try { ${guard}& ${direct} 2>$null } catch {}; exit 0 ${SIGNATURE}`
    return { type: 'command', shell, command, timeout: SECONDS }
  }
  const command = `${guard}{ ${direct} || forge-hook ${args}; } 2>/dev/null || true ${SIGNATURE}`
  return { type: 'command', command, timeout: SECONDS }
}

/** The command of a hook that Forge registered, or that a person registered as plain `forge-hook RUNTIME`. */
export function ownCommand(hook: unknown): string | undefined {
  const command = isRecord(hook) ? stringOf(hook.command) : undefined
  return command?.endsWith(SIGNATURE) || /^forge-hook \w+$/.test(command ?? '') ? command : undefined
}

/** Forge's commands under one event of a settings file. */
export function ownCommandsIn(groups: unknown): string[] {
  const hooks = [groups].flat().flatMap((group) => (isRecord(group) ? group.hooks : []))
  return hooks.flatMap((hook) => ownCommand(hook) ?? [])
}

/** The two files that a registered command starts. */
export function launcherIn(command: string): Pick<Launcher, 'node' | 'script'> | undefined {
  const isPowerShell = command.startsWith('try')
  const words = command.match(isPowerShell ? /'(?:[^']|'')*'/g : /'(?:'\\''|[^'])*'/g) ?? []
  const [node, script] = words.map((word) =>
    isPowerShell
      ? word.slice(1, -1).replace(/(['\u2018-\u201b])\1/g, '$1')
      : word.slice(1, -1).replaceAll("'\\''", "'"),
  )
  return node && script ? { node, script } : undefined
}
