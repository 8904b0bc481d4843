import { accessSync, constants, existsSync } from 'node:fs'
import { dirname } from 'node:path'
import { BAD_WATCH_SETTING, configPath, loadConfig, type ProcessContext, redLines, Workspace } from '@forge/config'
import { readHookFailures, readJournal } from '@forge/history'
import { isForgeError, type Warning } from '@forge/messages'
import {
  type Check,
  checkAutopilot,
  checkHooks,
  checkVersion,
  fail,
  foundRuntimes,
  isHooked,
  ok,
  versionOf,
  warn,
} from '@forge/setup'
import { statOf, systemCode, systemReason } from '@forge/system'
import { Forge } from '../context/forge.ts'
import { checkGate } from './gate-check.ts'

const RECENT_DAYS = 7
const SHOWN_FAILURES = 5

const FIXES: Record<string, string> = {
  'autopilot-stopped': 'See to that cause, and run "forge autopilot on" to start it again.',
  'bad-report': 'Update both, and run "forge install claude".',
  'bad-encoding': 'Save that file as UTF-8.',
  'bad-config': 'Correct the config. The hook does nothing until then.',
  'bad-payload': 'Only a runtime should run forge-hook. If one did, update Forge.',
  'gave-up': 'Run "forge reload --ask" for that session.',
  'unreadable-file': 'Check that the file exists and can be read. A session that is not saved cannot be gated.',
  'newer-format': 'Update Forge.',
}

export interface Diagnosis {
  /** No check failed. */
  ok: boolean
  checks: Check[]
  warnings: Warning[]
}

/** A check that cannot be made has failed, and the others still run. */
async function attempt(name: string, fix: string, check: () => Check[] | Promise<Check[]>): Promise<Check[]> {
  try {
    return await check()
  } catch (error) {
    if (!isForgeError(error) && !systemCode(error)) throw error
    return [fail(name, (error as Error).message, fix)]
  }
}

function checkConfig({ home, env }: Workspace): Check[] {
  const typos = loadConfig(home, env).warnings.map(({ code, message }) =>
    (code === BAD_WATCH_SETTING ? fail : warn)('config', message, 'Correct or remove it.'),
  )
  const path = configPath(home)
  return typos.length > 0 ? typos : [ok('config', existsSync(path) ? `${path} is valid.` : 'The defaults apply.')]
}

function checkState({ home }: Workspace): Check[] {
  let nearest = home
  while (!statOf(nearest)) nearest = dirname(nearest)
  const fix = 'Make it writable, or set FORGE_HOME to another folder.'
  if (!statOf(nearest)?.isDirectory()) return [fail('state', `${nearest} is a file, and not a folder.`, fix)]
  try {
    accessSync(nearest, constants.W_OK)
  } catch (error) {
    return [fail('state', `Forge cannot write to ${nearest}: ${systemReason(error)}.`, fix)]
  }
  const damage = readJournal(home).warnings.map(({ message }) => warn('state', message, 'Remove those lines.'))
  return damage.length > 0 ? damage : [ok('state', `${home} can be written.`)]
}

function checkFailures({ home }: Workspace): Check[] {
  const recent = readHookFailures(home).filter(({ at }) => Date.now() - Date.parse(at) < RECENT_DAYS * 24 * 3600_000)
  const latest = [
    ...new Map(
      recent.toReversed().map(({ message }) => [message, recent.filter((one) => one.message === message)]),
    ).values(),
  ]
  const checks = latest.slice(0, SHOWN_FAILURES).flatMap((same) =>
    same.slice(-1).map(({ at, code, message }) => {
      const fix =
        FIXES[code] ??
        (/^E[A-Z]+$/.test(code) ? `Check that ${home} can be written.` : 'If it happens again, please report it.')
      return warn('hook-failures', `${same.length > 1 ? `${same.length} times, last at` : 'At'} ${at}: ${message}`, fix)
    }),
  )
  return checks.length > 0 ? checks : [ok('hook-failures', `The hook has not failed in the last ${RECENT_DAYS} days.`)]
}

/** Checks the runtimes, the hooks, the config, the gate point, autopilot and the hook's log. Writes nothing. */
export async function doctor(request: ProcessContext = {}): Promise<Diagnosis> {
  const workspace = new Workspace(request)
  const runtimes = foundRuntimes(workspace)
  const config = await attempt('config', FIXES['bad-config'] ?? '', () => checkConfig(workspace))
  const isConfigured = config.every(({ status }) => status !== 'fail')
  const isNeeded = (): boolean => !runtimes.some((runtime) => isHooked(runtime, workspace.cwd))
  const ofRuntimes = runtimes.flatMap((runtime) => {
    const version = versionOf(workspace, runtime)
    return [
      attempt('runtime', `Reinstall ${runtime.label}.`, async () => [checkVersion(workspace, runtime, await version)]),
      attempt('hooks', 'Make the settings readable.', () => checkHooks(workspace, runtime, isNeeded())),
      attempt('gate', 'Mend that file.', () => (isConfigured ? [checkGate(new Forge(request), runtime)] : [])),
      attempt('autopilot', 'Mend that first.', async () => checkAutopilot(workspace, runtime, await version)),
    ]
  })
  const labels = workspace.runtimes.map(({ label }) => label).join(' or ')
  const checks = [
    ...(runtimes.length > 0
      ? (await Promise.all(ofRuntimes)).flat()
      : [fail('runtime', 'No runtime was found.', `Install ${labels}.`)]),
    ...config,
    ...(await redLines(request)).warnings.map(({ code, message }) =>
      (code === 'red-lines-oversized' ? warn : fail)('red-lines', message, '"forge red-lines edit" opens them.'),
    ),
    ...(await attempt('state', 'Mend that file.', () => checkState(workspace))),
    ...checkFailures(workspace),
  ]
  return { ok: checks.every(({ status }) => status !== 'fail'), checks, warnings: [] }
}
