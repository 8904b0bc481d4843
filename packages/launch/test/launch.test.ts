import { execFileSync } from 'node:child_process'
import { mkdtempSync, readdirSync, utimesSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'

const LAUNCH = JSON.stringify(new URL('../src/index.ts', import.meta.url).href)

test('a bundle runs as it is now, whatever its cache holds', () => {
  const folder = mkdtempSync(join(tmpdir(), 'launch-'))
  const bundle = join(folder, 'bundle.cjs')
  const script = `const { launch } = await import(${LAUNCH}); console.log(launch(process.argv[1], () => {}).say())`
  const run = () =>
    execFileSync(process.execPath, ['--import=tsx', '--input-type=module', '-e', script, bundle]).toString().trim()
  const caches = () => readdirSync(folder).filter((name) => name.endsWith('.cache'))

  writeFileSync(bundle, 'exports.say = () => "one"')
  utimesSync(bundle, 1, 1)
  expect([run(), caches().length, run()]).toEqual(['one', 1, 'one'])
  writeFileSync(join(folder, caches()[0]), 'garbage')
  expect(run()).toBe('one')
  writeFileSync(bundle, 'exports.say = () => "two"')
  expect(run()).toBe('two')
})
