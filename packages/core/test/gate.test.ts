import { appendFileSync, readFileSync, truncateSync } from 'node:fs'
import { call, compaction, handoffText, prompt, reply, step } from '@forge/testkit'
import { describe, expect, test } from 'vitest'
import { doctor, install, reload, requestHandoff, status } from '../src/index.ts'
import { Agent } from './hooked.ts'

const REQUEST = {
  decision: 'block',
  reason: expect.stringMatching(/^\[Forge handoff request\].*<forge-note>.*<forge-summary>/s),
}
const SAVED = { systemMessage: expect.stringMatching(/^Forge: handoff saved[^\n]*forge reload[^\n]*\/clear[^\n]*$/) }
const GOOD = handoffText('NOTE', 'SUMMARY')

describe('at the end of a turn', () => {
  test('below the gate point nothing is said, and nothing written', async () => {
    const agent = new Agent()
    expect(await agent.turn(319_000)).toBeUndefined()
    expect(Object.keys(agent.scratch.snapshot())).toHaveLength(1)
  })

  test('past it the gate asks once, stores the answer, and then keeps quiet', async () => {
    const agent = new Agent()
    const request = await agent.turn(321_000)
    expect(request).toEqual(REQUEST)
    expect(await agent.answer(request, GOOD)).toEqual(SAVED)
    expect(await agent.turn(340_000)).toBeUndefined()
    expect(await status(agent.at)).toMatchObject({
      gateTokens: 320_000,
      handoff: { note: 'NOTE', summary: 'SUMMARY', laterTurns: 1 },
    })
  })

  test('an agent that never complies is released after two requests, visibly and with no handoff', async () => {
    const agent = new Agent()
    const second = await agent.answer(await agent.turn(330_000), 'no')
    expect(second.reason).toContain('no complete <forge-note> and no <forge-summary>')
    expect(await agent.answer(second, 'no')).toEqual({
      systemMessage: expect.stringContaining('gave up after 2 requests'),
    })
    expect(await agent.turn(335_000)).toBeUndefined()
    await expect(reload(agent.at)).rejects.toMatchObject({ code: 'no-handoff' })
    expect((await doctor(agent.at)).checks.at(-1).message).toContain('gave up')
  })

  test.each([false, true])('requests are counted by Forge, with stop_hook_active always %s', async (active) => {
    const agent = new Agent()
    agent.write(330_000, prompt('go'), reply('no'))
    const decisions = []
    for (let stop = 0; stop < 5; stop++) {
      decisions.push((await agent.hook('Stop', { stop_hook_active: active, last_assistant_message: 'no' }))?.decision)
    }
    expect(decisions).toEqual(['block', 'block', undefined, undefined, undefined])
  })

  test('a missing part is asked for, and joined with the one already given', async () => {
    const agent = new Agent()
    const second = await agent.answer(await agent.turn(330_000), '<forge-note>NOTE</forge-note><forge-summary>cut off')
    expect(second.reason).toContain('no complete <forge-summary>.')
    expect(await agent.answer(second, '<forge-summary>SUMMARY</forge-summary>')).toEqual(SAVED)
    expect((await status(agent.at)).handoff).toMatchObject({ note: 'NOTE', summary: 'SUMMARY' })
  })

  test('an overrun is asked for once more, and then stored whole with a word about it', async () => {
    const agent = new Agent().configure('[handoff]\nsummary_budget = 10')
    const long = handoffText('NOTE', '😀'.repeat(11))
    const second = await agent.answer(await agent.turn(330_000), long)
    expect(second.reason).toContain('had 11 characters, over the limit of 10')
    expect((await agent.answer(second, long)).systemMessage).toContain('over the budget')
    expect((await status(agent.at)).handoff.summary).toBe('😀'.repeat(11))
  })

  test('a handoff is found although another hook kept the turn going after it', async () => {
    const agent = new Agent()
    const request = await agent.turn(330_000)
    agent.write(
      331_000,
      prompt(`Stop hook feedback:\n${request.reason}`, { isMeta: true }),
      step({ type: 'text', text: GOOD }, call('lint')),
      reply('lint is clean'),
    )
    expect(await agent.hook('Stop', { last_assistant_message: 'lint is clean', stop_hook_active: true })).toEqual(SAVED)
  })

  test('tags from before the request are no answer to it', async () => {
    const agent = new Agent()
    expect(await agent.answer(await agent.turn(330_000, `It looks like ${GOOD}`), 'no')).toEqual(REQUEST)
  })

  test('an API error costs no request', async () => {
    const agent = new Agent()
    for (let error = 0; error < 3; error++) {
      expect(await agent.turn(330_000)).toEqual(REQUEST)
      await agent.hook('StopFailure', { error: 'server_error' })
    }
    expect(await agent.answer(await agent.answer(await agent.turn(330_000), 'no'), GOOD)).toEqual(SAVED)
  })

  test('it arms again when the session has grown by autopilot.retain', async () => {
    const agent = new Agent().configure('[autopilot]\nretain = "10k"')
    await agent.handOff()
    expect([await agent.turn(340_000), await agent.turn(342_000)]).toEqual([undefined, REQUEST])
  })

  test('it arms again after a compaction, and repeats the summary that the agent can no longer read', async () => {
    const agent = new Agent()
    await agent.handOff('NOTE', 'THE STORY SO FAR')
    expect((await agent.turn(380_000)).reason).not.toContain('THE STORY SO FAR')
    agent.write(0, compaction('gist'))
    const request = await agent.turn(330_000)
    expect(request.reason).toContain('THE STORY SO FAR')
    expect(request.reason).not.toContain('once more')
  })

  test('it waits for a last reply that is written late', async () => {
    const agent = new Agent()
    agent.write(310_000, prompt('go'), step(call('a')))
    const before = readFileSync(agent.path).length
    agent.write(325_000, reply('done'))
    const late = readFileSync(agent.path).subarray(before)
    truncateSync(agent.path, before)
    // The hook has read the file once by the time that it first yields.
    const answer = agent.hook('Stop', { last_assistant_message: 'done' })
    setImmediate(() => appendFileSync(agent.path, late))
    expect(await answer).toEqual(REQUEST)
  })

  test('a session that was just reloaded does not fire on old numbers', async () => {
    const agent = new Agent()
    await agent.handOff()
    const successor = new Agent(agent.scratch, '101', (await reload(agent.at)).session)
    expect(await successor.hook('Stop')).toBeUndefined()
    expect(await successor.hook('PostToolUse')).toBeUndefined()
  })

  test('a handoff can be requested early, and the gate still asks at its point', async () => {
    const agent = new Agent()
    await requestHandoff(agent.at)
    expect(await agent.answer(await agent.turn(300_000), GOOD, 301_000)).toEqual(SAVED)
    expect([await agent.turn(302_000), await agent.turn(321_000)]).toEqual([undefined, REQUEST])
  })

  test.each([
    [1_000_000, { window: 200_000, windowSource: 'default', gateTokens: 127_000 }],
    [600_000, { window: 400_000, windowSource: 'reported', gateTokens: 320_000 }],
  ])("a reported window of %d for an unknown model counts unless it is the client's guess", async (size, expected) => {
    const agent = Object.assign(new Agent(), { model: 'house-model' })
    agent.write(150_000, prompt('go on'), reply('done'))
    const answer = await agent.hook('Stop', { context_window: { context_window_size: size } })
    expect(answer?.decision).toBe(expected.gateTokens < 150_000 ? 'block' : undefined)
    expect(await status(agent.at)).toMatchObject(expected)
  })
})

describe('in the middle of a turn', () => {
  const NOTICE = {
    hookSpecificOutput: {
      hookEventName: 'PostToolUse',
      additionalContext: expect.stringMatching(/^\[Forge gate\].*end your turn/),
    },
  }

  test('the agent is told once, however many calls end together, and then asked when it stops', async () => {
    const agent = new Agent()
    agent.write(300_000, prompt('go'), step(call('a')))
    expect(await agent.hook('PostToolUse')).toBeUndefined()
    agent.write(321_000, step(call('b', null), call('c', null)))
    const answers = await Promise.all([1, 2, 3].map(() => agent.hook('PostToolUse')))
    expect(answers.filter(Boolean)).toEqual([NOTICE])
    expect(await agent.turn(322_000)).toEqual(REQUEST)
    expect(await agent.hook('PostToolUse')).toBeUndefined()
  })

  test('a subagent is left alone, and does not use up the notice', async () => {
    const agent = new Agent()
    agent.write(330_000, prompt('go'), step(call('a', null)))
    expect([await agent.hook('PostToolUse', { agent_id: 'sub' }), await agent.hook('PostToolUse')]).toEqual([
      undefined,
      NOTICE,
    ])
  })
})

test.each([
  ['a headless run', { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' }, undefined],
  ['a headless run with gate.headless', { CLAUDE_CODE_ENTRYPOINT: 'sdk-ts', FORGE_GATE_HEADLESS: 'true' }, 'block'],
  ["Forge's own model call", { FORGE_HOOKS: 'off' }, undefined],
])('whether %s is gated', async (_, env, decision) => {
  const agent = new Agent()
  Object.assign(agent.env, env)
  expect((await agent.turn(330_000))?.decision).toBe(decision)
})

test('the plugin stands down where the settings have the hook', async () => {
  const agent = new Agent()
  agent.write(330_000, prompt('go'), reply('done'))
  await install({ ...agent.at, hookScript: 'forge-hook.cjs' })
  expect(await agent.hook('Stop', {}, { fromPlugin: true })).toBeUndefined()
  expect(await agent.hook('Stop')).toEqual(REQUEST)
})

test('two hooks from two settings files make one request between them', async () => {
  const agent = new Agent()
  agent.write(330_000, prompt('go on'), reply('done'))
  const twin = { startedAt: Date.now() - 1 }
  const answers = [await agent.hook('Stop', {}, twin), await agent.hook('Stop', {}, twin)]
  expect(answers.map((answer) => answer?.decision)).toEqual(['block', undefined])
  expect(await agent.answer(answers[0], 'no')).toMatchObject({ decision: 'block' })
})
