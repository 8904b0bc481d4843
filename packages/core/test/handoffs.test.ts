import { rmSync } from 'node:fs'
import { compaction, handoffText, prompt, reply, rowsIn, set, turns } from '@forge/testkit'
import { describe, expect, test, vi } from 'vitest'
import { askForHandoff, editHandoff, handoffs, history, reload, reloadIfNeeded } from '../src/index.ts'
import { Agent } from './hooked.ts'
import { opened } from './reloaded.ts'

describe('a reload with a stored handoff', () => {
  test("needs no flag, and keeps none of the gate's rows", async () => {
    const agent = new Agent()
    await agent.handOff()
    await agent.turn(332_000, 'later')
    const { packet, said, report } = opened(await reload(agent.at))
    expect(packet).toMatch(/## Summary\n\nSUMMARY\n\n## Note\n\nNOTE.*does not cover 1 later turn/s)
    expect([report.handoff, said.slice(2)]).toEqual(['stored', ['go on', 'done', 'go on', 'later']])
    expect((await handoffs(agent.at)).versions).toHaveLength(1)
  })

  test('moves the cut back to it where that fits', async () => {
    const agent = new Agent()
    await agent.handOff()
    agent.write(340_000, turns(10, 1000))
    const { said, codes } = opened(await reload({ ...agent.at, retain: 3000 }))
    expect([said.slice(0, 3), codes]).toEqual([['go on', 'done', 'question 1'], ['cut-moved']])
  })

  test.each([
    ['lies too far back', (agent) => agent.write(340_000, turns(200, 1000))],
    ['was rewound', (agent) => agent.write(340_000, set({ tip: rowsIn(agent.path)[1].uuid }), turns(1, 1))],
  ])('is refused when that %s', async (_, goOn) => {
    const agent = new Agent()
    await agent.handOff()
    goOn(agent)
    await expect(reload(agent.at)).rejects.toMatchObject({
      code: 'stale-handoff',
      kind: 'refused',
      message: expect.stringContaining('--ask'),
    })
  })

  test('leaves out the summary of a compaction, before or after it, since it covers all that is cut', async () => {
    const [before, after] = [new Agent(), new Agent()]
    before.write(0, compaction('GIST'))
    for (const agent of [before, after]) await agent.handOff()
    after.write(30_000, compaction('GIST'), turns(1, 1))
    const packets = await Promise.all([before, after].map(async (agent) => opened(await reload(agent.at)).packet))
    expect(packets.map((packet) => packet.includes('GIST'))).toEqual([false, false])
  })
})

test('a summary evolves over ten reloads, and every version can be read', async () => {
  let agent = new Agent()
  for (let day = 1; day <= 10; day++) {
    // The agent updates what its own context holds, as a model would.
    const previous = /## Summary\n\n(.*)/.exec(rowsIn(agent.path)[0].message.content)?.[1] ?? 'days:'
    await agent.handOff(`note ${day}`, `${previous} ${day}`)
    agent = new Agent(agent.scratch, '101', (await reload(agent.at)).session)
  }
  const { current, versions } = await handoffs(agent.at)
  expect(current.summary).toBe('days: 1 2 3 4 5 6 7 8 9 10')
  expect(versions.map(({ summary }) => summary.split(' ').length - 1)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])
})

describe('an edit', () => {
  const edit = (text) => text.replace('SUMMARY', 'CORRECTED')

  test('is a new version, which the reload takes', async () => {
    const agent = new Agent()
    await agent.handOff()
    await editHandoff({ ...agent.at, edit })
    expect((await handoffs(agent.at)).versions.map(({ summary }) => summary)).toEqual(['SUMMARY', 'CORRECTED'])
    expect(opened(await reload(agent.at)).packet).toContain('CORRECTED')
  })

  test('of the handoff that opened a session reaches the next request, and is no handoff for that session', async () => {
    const first = new Agent()
    await first.handOff()
    const agent = new Agent(first.scratch, '101', (await reload(first.at)).session)
    await editHandoff({ ...agent.at, edit })
    await expect(reload(agent.at)).rejects.toMatchObject({ code: 'no-handoff' })
    expect((await agent.turn(330_000)).reason).toContain('CORRECTED')
  })

  test('that changes nothing, or breaks the tags, stores nothing', async () => {
    const agent = new Agent()
    await agent.handOff()
    expect(
      (await editHandoff({ ...agent.at, edit: (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`) }))
        .handoff,
    ).toBeNull()
    await expect(editHandoff({ ...agent.at, edit: (text) => `${text}stray` })).rejects.toThrow('text outside the tags')
    expect((await handoffs(agent.at)).versions).toHaveLength(1)
  })
})

test('asking outside the conversation repeats a summary that was written outside it', async () => {
  const agent = new Agent()
  const ask = vi.fn(() => handoffText('NOTE', 'FIRST'))
  for (const _ of [1, 2]) await askForHandoff({ ...agent.at, ask })
  expect(ask.mock.calls.map(([request]) => request.includes('FIRST'))).toEqual([false, true])
})

describe('reloadIfNeeded', () => {
  /** A bot puts the request to the agent as a prompt of the same session. */
  function bot(context, ...answers) {
    const agent = new Agent()
    agent.write(context, turns(60, 1000))
    const ask = vi.fn((request) => {
      const said = answers.shift() ?? handoffText('NOTE', 'SUMMARY')
      agent.write(context, prompt(request), reply(said))
      return said
    })
    return { agent, ask, next: (session = agent.id) => reloadIfNeeded({ ...agent.at, session, ask }) }
  }

  test('called several times at once asks once, makes one successor, and reports it once', async () => {
    const { agent, ask } = bot(330_000, handoffText('NOTE', 'SUMMARY'))
    const reports = []
    const slowAsk = vi.fn((...args) => new Promise(setImmediate).then(() => ask(...args)))
    const call = () => reloadIfNeeded({ ...agent.at, ask: slowAsk, onReload: (report) => reports.push(report) })
    const ids = await Promise.all([call(), call(), call()])
    expect(reports).toMatchObject([{ source: { id: agent.id }, contextTokens: expect.any(Number), handoff: 'stored' }])
    expect([ids, slowAsk.mock.calls.length]).toEqual([Array(3).fill(reports[0].session.id), 1])
    expect((await history(agent.at)).reloads).toHaveLength(1)
  })

  test('with no ask, or one that throws, says so and leaves the session to the next call', async () => {
    const { agent, next } = bot(330_000, handoffText('NOTE', 'SUMMARY'))
    await expect(reloadIfNeeded(agent.at)).rejects.toMatchObject({
      code: 'bad-argument',
      message: expect.stringContaining('"ask"'),
    })
    await expect(reloadIfNeeded({ ...agent.at, ask: () => Promise.reject(new Error('offline')) })).rejects.toThrow(
      'offline',
    )
    expect(await next()).not.toBe(agent.id)
  })

  test('below the gate point gives the same id, and asks nothing', async () => {
    const { agent, ask, next } = bot(300_000)
    expect([await next(), ask.mock.calls]).toEqual([agent.id, []])
  })

  test('past it gives a successor, without the request in its tail', async () => {
    const { agent, ask, next } = bot(330_000)
    const id = await next()
    expect(ask).toHaveBeenCalledExactlyOnceWith(expect.any(String), { id: agent.id, path: agent.path })
    expect((await history(agent.at)).reloads).toMatchObject([{ to: id, trigger: 'auto', retain: 45_000, note: 'NOTE' }])
    expect(JSON.stringify(rowsIn(agent.path.replace(agent.id, id)))).not.toContain('forge-note')
  })

  test('gives the newest successor for an old id, even one whose file is gone', async () => {
    const { agent, ask, next } = bot(330_000)
    const { session } = await reload({ ...agent.at, session: await next(), noHandoff: true })
    rmSync(agent.path)
    expect([await next(), ask.mock.calls.length]).toEqual([session.id, 1])
  })

  test('does not ask again after a crash between the handoff and the reload', async () => {
    const { agent, ask, next } = bot(330_000)
    await askForHandoff({ ...agent.at, ask })
    expect(await next()).not.toBe(agent.id)
    expect(ask).toHaveBeenCalledOnce()
  })

  test('gives two bots the same successor', async () => {
    const { next } = bot(330_000)
    expect(new Set(await Promise.all([next(), next()])).size).toBe(1)
  })

  test('does not loop on a successor that starts past the gate point', async () => {
    const { agent, next } = bot(330_000)
    agent.configure('[gate]\ntokens = 1000')
    const id = await next()
    expect(await next(id)).toBe(id)
  })

  test('is refused after two answers with no handoff', async () => {
    const { ask, next } = bot(330_000, 'no', 'never')
    await expect(next()).rejects.toMatchObject({ code: 'no-handoff', kind: 'refused' })
    expect(ask).toHaveBeenCalledTimes(2)
  })
})
