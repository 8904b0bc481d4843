export { type Line, linesOf, ruleTest, type Screen } from './screen.ts'
export type { ReportedError, ScreenReader, Stoppage, ToolUse } from './screen-reader.ts'
export { hasOpenBox, type Menu, type MenuKind, type MenuOption, type PaneState, renderMenu } from './state.ts'
