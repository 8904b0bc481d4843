import { classifyPane, runtimesFor } from '@forge/runtimes'
import { screenNamed } from '@forge/testkit'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Keyboard } from '../src/keyboard.ts'

const runtime = runtimesFor({ env: {}, home: '/nowhere' }).find(({ screen }) => screen)
const EMPTY_BOX = classifyPane({ text: screenNamed('input-after-question') })

/** Submits a text to a pane whose box then shows `draft`. */
async function submitted(text, { draft = text, isDiverted = false }) {
  let seconds = 0
  const uptime = vi.spyOn(process, 'uptime').mockImplementation(() => seconds)
  onTestFinished(() => uptime.mockRestore())
  const keys = []
  const terminal = { type: async (_, typed) => keys.push(typed), press: async (_, key) => keys.push(key) }
  const snapshot = () => ({
    runtime,
    pane: { isDiverted },
    view: keys.length > 0 ? { ...EMPTY_BOX, state: 'typing', draft } : EMPTY_BOX,
  })
  const aSecondLater = async () => {
    seconds++
    return snapshot()
  }
  return [await new Keyboard(terminal, aSecondLater).submit(snapshot(), text), keys]
}

test('Enter follows once the box shows the text', async () => {
  expect(await submitted('yes', {})).toEqual(['sent', ['yes', 'enter']])
})

test('Enter is held back when the person has typed into the box as well', async () => {
  expect(await submitted('yes', { draft: 'nyeso' })).toEqual(['unsent', ['yes']])
})

test('no key goes to a pane in which the person is scrolling', async () => {
  expect(await submitted('yes', { isDiverted: true })).toEqual(['changed', []])
})
