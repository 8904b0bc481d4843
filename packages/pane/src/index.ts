export { type Line, linesOf, ruleTest, type Screen } from './screen.ts'
export type { ScreenReader, Stoppage, ToolUse } from './screen-reader.ts'
export { hasOpenBox, type Menu, type MenuKind, type MenuOption, type PaneState, renderMenu } from './state.ts'
