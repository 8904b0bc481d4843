import type { Workspace } from '@forge/config'
import { excerpt, forgeError } from '@forge/messages'
import { type Ran, runProgram, shellQuote } from '@forge/system'

export interface Entry {
  id: string
  minutes: number
  /** The program and its arguments. */
  words: string[]
}

export interface Scheduler {
  put(entry: Entry): Promise<void>
  remove(id: string): Promise<void>
  holds(id: string): Promise<boolean>
}

function signatureOf(id: string): string {
  return `# forge-reload ${id}`
}

/** In a crontab, `%` ends the command. */
export function cronLine({ id, minutes, words }: Entry): string {
  if (words.some((word) => /[\n\r]/.test(word))) throw forgeError('bad-argument/line-break')
  const when = minutes < 60 ? `*/${minutes} *` : minutes < 1440 ? `0 */${minutes / 60}` : '0 0'
  const quoted = words.map((word) => shellQuote(word, 'linux'))
  const command = quoted.join(' ').replaceAll('%', "'\\%'")
  return `${when} * * * ${command} >/dev/null 2>&1 ${signatureOf(id)}`
}

function taskArguments({ id, minutes, words }: Entry): string[] {
  const when = minutes < 1440 ? ['/SC', 'MINUTE', '/MO', `${minutes}`] : ['/SC', 'DAILY']
  return ['/Create', '/F', '/TN', `Forge\\${id}`, ...when, '/TR', words.map((word) => `"${word}"`).join(' ')]
}

export function schedulerFor({ env, userHome }: Workspace, platform: string = process.platform): Scheduler {
  const program = platform === 'win32' ? 'schtasks' : 'crontab'
  const run = (args: string[], input?: string): Promise<Ran> =>
    runProgram({ program, args, env: { LC_ALL: 'C' } }, { cwd: userHome, env, input, timeoutMs: 20_000 })
  const outputOf = (ran: Ran): string => {
    if (ran.code !== 0) throw forgeError('scheduler-failed', { program, output: excerpt(ran.stderr) })
    return ran.stdout
  }
  if (platform === 'win32') {
    const holds = async (id: string): Promise<boolean> => (await run(['/Query', '/TN', `Forge\\${id}`])).code === 0
    return {
      holds,
      put: async (entry) => void outputOf(await run(taskArguments(entry))),
      remove: async (id) => void ((await holds(id)) && outputOf(await run(['/Delete', '/F', '/TN', `Forge\\${id}`]))),
    }
  }

  /** Only "no crontab" means an empty one. Writing after any other failure would wipe the user's entries. */
  async function read(): Promise<string[]> {
    const ran = await run(['-l'])
    const text = ran.code === 1 && /no crontab|No such file/i.test(ran.stderr) ? '' : outputOf(ran)
    if (text.includes('\ufffd')) throw forgeError('scheduler-failed/encoding')
    return text === '' ? [] : text.replace(/\n$/, '').split('\n')
  }
  async function replace(id: string, lines: string[]): Promise<void> {
    const before = await read()
    const after = [...before.filter((line) => !line.endsWith(signatureOf(id))), ...lines]
    if (after.join() !== before.join()) outputOf(await run(['-'], after.map((line) => `${line}\n`).join('')))
  }
  return {
    put: (entry) => replace(entry.id, [cronLine(entry)]),
    remove: (id) => replace(id, []),
    holds: async (id) => (await read()).some((line) => line.endsWith(signatureOf(id)) && !line.startsWith('#')),
  }
}
