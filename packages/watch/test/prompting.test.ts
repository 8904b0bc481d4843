import { stoppageIn } from '@forge/runtimes'
import { screenNamed, until } from '@forge/testkit'
import { describe, expect, test } from 'vitest'
import { milestones } from '../src/index.ts'
import { QUESTION, WORKING, watched } from './watched.ts'

const failed = (error) => QUESTION.replace(/● I can split.*for 1s[^\n]*/s, `∷ ${error}`)

describe('a milestone', () => {
  test('is sent at each stop, with answering off, until its own killswitch trips', async () => {
    const { scratch, wezterm, start, hook, logs, questions } = watched(undefined, {
      milestone_reinject_cooldown_seconds: 0,
      milestone_max_reinjects_per_window: 2,
    })
    const inPane = { ...scratch.at, env: { ...scratch.env, WEZTERM_PANE: '1' } }
    expect((await milestones({ ...inPane, turn: 'on' })).warnings).toMatchObject([
      { code: 'no-daemon' },
      { code: 'own-command' },
    ])
    await start({})
    for (const times of [1, 2]) {
      wezterm.show(1, { screen: QUESTION, next: [WORKING] })
      await hook(1)
      await logs(/milestone-sent/, times)
    }
    wezterm.show(1, { screen: QUESTION })
    await hook(1)
    await logs(/milestone killswitch/)

    expect([wezterm.keys(1), questions()]).toEqual([['/milestone-runner', '\r', '/milestone-runner', '\r'], []])
    expect((await milestones(scratch.at)).milestones).toMatchObject([{ pane: '1', tripped: true }])
    expect((await milestones({ ...inPane, turn: 'off' })).milestones).toEqual([])
  })

  test('needs a pane, and a command that is one line', async () => {
    const { scratch } = watched()
    await expect(milestones({ ...scratch.at, turn: 'on' })).rejects.toThrow(/Name one with --pane/)
    await expect(milestones({ ...scratch.at, turn: 'on', pane: '9' })).rejects.toThrow(/no pane 9/)
    await expect(milestones({ ...scratch.at, turn: 'on', command: 'a\nb' })).rejects.toThrow(/one line/)
  })
})

describe('an agent that an error has stopped', () => {
  test('is told to carry on after a wait, where the error passes', async () => {
    const { wezterm, start, logs, log, questions } = watched(undefined, { api_error_wait_seconds: 0.2 })
    wezterm.show(1, { screen: failed('API Error: 529 Overloaded'), next: [WORKING] })
    await start()
    await logs(/told-to-carry-on/)
    expect(log.at(-2)).toMatch(/waiting: until/)
    expect([wezterm.keys(1), questions()]).toEqual([[expect.stringContaining('Carry on'), '\r'], []])
  })

  test('goes to the person where it does not', async () => {
    const { wezterm, start, logs } = watched()
    wezterm.show(1, { screen: screenNamed('input-api-error-400').replace(/❯\u00a0.*/, '❯\u00a0') })
    await start()
    await logs(/an API error has stopped the agent/)
    expect(wezterm.keys(1)).toEqual([])
  })

  test('at a usage limit has the menu answered with waiting, never with paying', async () => {
    const { wezterm, start } = watched()
    const menu = [
      `${'─'.repeat(80)}`,
      ' What do you want to do?',
      ' ❯ 1. Upgrade your plan',
      '   2. Stop and wait for limit to reset',
      ' Enter to confirm · Esc to cancel',
    ]
    wezterm.show(1, { screen: menu.join('\n'), next: [WORKING] })
    await start()
    await until(() => wezterm.keys(1).length > 0)
    expect(wezterm.keys(1)).toEqual(['2'])
  })

  test.each(['Your balance is used up. Add funds to go on.', '余额不足或无可用资源包,请充值。'])(
    'goes to the person at a 429 that says %j',
    async (words) => {
      const { wezterm, start, logs } = watched(undefined, { api_error_wait_seconds: 0.01 })
      wezterm.show(1, { screen: failed(`API Error: Request rejected (429) · ${words}`) })
      await start()
      await logs(/balance or quota is used up/)
      expect(wezterm.keys(1)).toEqual([])
    },
  )

  test('is left until the date that a limit names, however far off, which is logged', async () => {
    const { wezterm, start, logs } = watched(undefined, { api_error_wait_seconds: 0.01 })
    wezterm.show(1, {
      screen: failed('API Error: Request rejected (429) · 本月用量已达上限，2099-01-04 09:30 UTC 恢复'),
    })
    await start()
    await logs(/waiting: until 2099-01-04T09:31/)
    expect(wezterm.keys(1)).toEqual([])
  })

  test('is not one that talks of errors, or has gone on since', () => {
    expect(stoppageIn(['❯ go', '● API Error handling is in place.'])).toBeUndefined()
    expect(stoppageIn(['❯ go', '● Done.'], { error: 'server_error' })).toBeUndefined()
    expect(stoppageIn(['❯ why?', '● It said "API Error: 500".'])).toBeUndefined()
    expect(stoppageIn(['❯ go', '  ⎿  API Error: 500', '❯ again', '● Done.'])).toBeUndefined()
  })
})
