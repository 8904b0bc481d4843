import { spawnSync } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { livenessOf, processToken, withLock } from '@forge/system'
import { prompt, reply, Scratch, session } from '@forge/testkit'
import { expect, onTestFinished, test, vi } from 'vitest'

test('a lock admits one at a time', async () => {
  const { home } = new Scratch()
  let count = 0
  const increment = async () => {
    const seen = count
    await new Promise(setImmediate)
    count = seen + 1
  }
  await Promise.all(Array.from({ length: 20 }, () => withLock(home, 'counter', increment)))
  expect(count).toBe(20)
})

test("a dead process's lock blocks nobody", async () => {
  const scratch = new Scratch()
  const { stdout: pid } = await scratch.run([process.execPath, '-p', 'process.pid'])
  mkdirSync(join(scratch.home, 'locks'))
  writeFileSync(join(scratch.home, 'locks', `name@${pid.trim()}-x`), '')
  expect(await withLock(scratch.home, 'name', () => 'ran')).toBe('ran')
  expect(readdirSync(join(scratch.home, 'locks'))).toEqual([])
})

function claimed(token) {
  const scratch = new Scratch()
  return { home: scratch.home, claim: scratch.write(join(scratch.home, 'locks', `name@${token}-x`), '') }
}

const isLinux = process.platform === 'linux'

test.runIf(isLinux)('a claim whose process id has passed to another process blocks nobody', async () => {
  const [pid, start, scope] = processToken().split('_')
  const token = [pid, Number(start) - 1, scope].join('_')
  expect([livenessOf(processToken()), livenessOf(token)]).toEqual(['running', 'gone'])
  expect(await withLock(claimed(token).home, 'name', () => 'ran')).toBe('ran')
})

/** Has each look at the steady clock take a second, and calls `onLook` with the seconds so far. */
function hurry(onLook = () => undefined) {
  let seconds = 0
  const uptime = vi.spyOn(process, 'uptime').mockImplementation(() => {
    onLook(++seconds)
    return seconds
  })
  onTestFinished(() => uptime.mockRestore())
}

test.runIf(isLinux)("a running process's claim holds, however old the clock makes it look", async () => {
  const { home, claim } = claimed(processToken())
  utimesSync(claim, 1, 1)
  hurry()
  await expect(withLock(home, 'name', () => 'ran')).rejects.toMatchObject({ code: 'busy' })
})

test("another container's claim holds while it is touched, whatever its time, and is cleared once it is not", async () => {
  const { home, claim } = claimed('999999_1_elsewhere')
  let touchedUntil = 0
  hurry((seconds) => {
    if (seconds > 20) return
    utimesSync(claim, seconds, seconds)
    touchedUntil = seconds
  })
  expect(await withLock(home, 'name', () => touchedUntil)).toBe(20)
})

const CONTAINER = ['unshare', '--user', '--map-root-user', '--pid', '--fork', '--mount-proc']

test.runIf(isLinux && spawnSync(CONTAINER[0], [...CONTAINER.slice(1), 'true']).status === 0)(
  'containers that share a home, and a process id, give a session one successor',
  async () => {
    const scratch = new Scratch()
    const { id } = scratch.place(session(prompt('a'), reply('b')))
    const reload = [...CONTAINER, process.execPath, Scratch.cli, 'reload', id, '--no-handoff']
    const outcomes = await Promise.all(Array.from({ length: 6 }, () => scratch.run(reload)))
    expect(outcomes.map(({ code }) => code).sort()).toEqual([0, 3, 3, 3, 3, 3])
    expect(readFileSync(join(scratch.forgeHome, 'journal.jsonl'), 'utf8').trim().split('\n')).toHaveLength(1)
  },
)
