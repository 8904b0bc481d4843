import { expect, test } from 'vitest'
import { obstaclesIn } from '../src/claude/plugin.ts'

const installed = [{ path: 'settings.json', values: { enabledPlugins: { 'forge@forge': true } } }]

test.each([
  [{}, []],
  [{ allowManagedHooksOnly: true }, ['"allowManagedHooksOnly" in managed.json blocks mods']],
  [
    { pluginConfigs: { 'cc-plugin-sec-default@builtin': { options: { allowManagedModsOnly: true } } } },
    ['"allowManagedModsOnly" in managed.json blocks mods'],
  ],
])("an administrator's %j", (values, causes) => {
  expect(obstaclesIn(installed, [{ path: 'managed.json', values }]).map(({ cause }) => cause)).toEqual(causes)
})
