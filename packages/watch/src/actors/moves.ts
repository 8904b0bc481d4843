import type { Menu } from '@forge/pane'
import type { Move } from '../guards/move.ts'
import type { Keyboard, Typed } from '../keyboard.ts'
import type { Sight } from '../sight.ts'
import type { Key } from '../terminals/terminal.ts'

function menuOf(sight: Sight | undefined): Menu | undefined {
  return sight?.view.state === 'menu' && sight.view.menu.kind === 'question' ? sight.view.menu : undefined
}

/** Presses a key that keeps a question open, and gives the screen after it if that is still the same question. */
async function within(keyboard: Keyboard, sight: Sight, key: Key | number): Promise<Sight | undefined> {
  const next = (await keyboard.press(sight, key)) === 'sent' ? await keyboard.afterKey() : undefined
  const question = (seen: Sight | undefined): string | undefined => menuOf(seen)?.body.at(-1)
  return next && question(next) === question(sight) ? next : undefined
}

async function pointAt(keyboard: Keyboard, start: Sight, index: number): Promise<Sight | undefined> {
  let sight: Sight | undefined = start
  for (let steps = 0; sight && menuOf(sight)?.cursor !== index; steps++) {
    sight = steps < 10 ? await within(keyboard, sight, 'down') : undefined
  }
  return sight
}

async function toggle(keyboard: Keyboard, start: Sight, numbers: number[], submit: boolean): Promise<Typed> {
  let sight: Sight | undefined = start
  for (const number of numbers) sight = sight && (await within(keyboard, sight, number))
  if (!sight || !submit) return sight ? 'sent' : 'changed'
  // The row that submits has no number.
  const atSubmit = await pointAt(
    keyboard,
    sight,
    menuOf(sight)?.options.findIndex(({ number }) => number === null) ?? -1,
  )
  return atSubmit ? keyboard.press(atSubmit, 'enter') : 'changed'
}

export async function makeMove(keyboard: Keyboard, sight: Sight, move: Move): Promise<Typed> {
  switch (move.kind) {
    case 'say':
      return keyboard.submit(sight, move.text)
    case 'pick':
      return keyboard.press(sight, move.number)
    case 'toggle':
      return toggle(keyboard, sight, move.numbers, move.submit)
    case 'write-in': {
      const atOption = await pointAt(
        keyboard,
        sight,
        menuOf(sight)?.options.findIndex(({ number }) => number === move.number) ?? -1,
      )
      return atOption ? keyboard.fillIn(atOption, move.text) : 'changed'
    }
    case 'refuse':
      return 'changed'
  }
}
