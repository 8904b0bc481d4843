import { expect, test } from 'vitest'
import { nativePath } from '../src/codebuddy/hooks.ts'
import { hookCommand, launcherIn } from '../src/hook-command.ts'

const windows = {
  node: 'C:\\Program Files\\nodejs\\node.exe',
  script: "C:\\Users\\李 O'Neil\\$x\\forge-hook.cjs",
  home: undefined,
}

test('for Git Bash, Windows paths are quoted and get forward slashes', () => {
  const { command } = hookCommand({ ...windows, shell: 'sh' }, ['claude'])
  expect(command).toContain(`'C:/Program Files/nodejs/node.exe' 'C:/Users/李 O'\\''Neil/$x/forge-hook.cjs' claude`)
  expect(launcherIn(command).script).toBe("C:/Users/李 O'Neil/$x/forge-hook.cjs")
})

test('for PowerShell, they are literal strings behind the call operator, and the exit code is 0', () => {
  const { command, shell } = hookCommand({ ...windows, shell: 'powershell' }, ['claude'])
  expect([shell, command]).toEqual([
    'powershell',
    `try { & 'C:\\Program Files\\nodejs\\node.exe' 'C:\\Users\\李 O''Neil\\$x\\forge-hook.cjs' claude 2>$null } catch {}; exit 0 # forge-reload`,
  ])
  expect(launcherIn(command)).toEqual({ node: windows.node, script: windows.script })
})

test.each([
  ['win32', '/c/my work', 'C:/my work'],
  ['win32', '/d', 'D:/'],
  ['win32', '/code/work', '/code/work'],
  ['win32', 'C:\\work', 'C:\\work'],
  ['linux', '/c/work', '/c/work'],
])("on %s, CodeBuddy's project %s is %s", (platform, given, path) => {
  expect(nativePath(given, platform)).toBe(path)
})
