import { expect, test } from 'vitest'
import { readTags, renderTags, requestedTurnIn } from '../src/index.ts'
import { withoutReasoning } from '../src/reasoning.ts'

test.each([
  'Monday: no deploys. Forge asked for a <forge-summary> block, and a <forge-note> too.',
  'We spoke of <forge-summary>x</forge-summary> and <forge-note>y</forge-note> today.',
  'It ends with </forge-summary> or </forge-note>, we found.',
  'The tags are:\n<forge-note> and\n<forge-summary> as well',
])('a part that says %j stays whole', (text) => {
  expect(readTags(`<forge-note>n</forge-note>\n<forge-summary>${text}</forge-summary>`)).toEqual({
    note: 'n',
    summary: text,
    rest: '',
  })
  if (!text.includes('\n'))
    expect(readTags(renderTags({ note: text, summary: 's' }))).toEqual({ note: text, summary: 's', rest: '' })
})

test.each([
  'Here are my <forge-note> and <forge-summary>:\n<forge-note>n</forge-note>\n<forge-summary>s</forge-summary>',
  'Sure: <forge-note>n</forge-note> and <forge-summary>s</forge-summary> Done.',
  '<forge-note>old</forge-note><forge-summary>old</forge-summary>\n<forge-note>n</forge-note><forge-summary>s</forge-summary>',
])('the parts are found in %j', (reply) => {
  expect(readTags(reply)).toMatchObject({ note: 'n', summary: 's' })
})

test('a refusal that quotes the tags is no handoff', () => {
  const { note, summary } = readTags(
    'I will not write <forge-note>…</forge-note> or <forge-summary>...</forge-summary> now',
  )
  expect([note, summary]).toEqual([undefined, undefined])
})

test('an agent says that it waits only outside the two parts', () => {
  const parts = (note) => renderTags({ note, summary: 's' })
  expect([`${parts('n')}<forge-waiting/>`, parts('about <forge-waiting/>')].map(requestedTurnIn)).toEqual([
    'waiting',
    undefined,
  ])
})

test.each([
  'It prints:\n```\n<think>\n```\nand no more.',
  'It ends on </think>\nand goes on.',
  'It opens with\n<think>\nalone.',
])('%j holds no reasoning', (reply) => expect(withoutReasoning(reply)).toBe(reply))
