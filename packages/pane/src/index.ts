export { classifyPane, type PaneState } from './classify.ts'
export type { Menu, MenuOption } from './menu.ts'
export { hasOpenBox, lastTurn, renderMenu, type Shown, toolIn, wasInterrupted } from './reading.ts'
export type { Screen } from './screen.ts'
