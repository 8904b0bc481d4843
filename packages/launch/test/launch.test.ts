import { execFileSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'

const LAUNCH = JSON.stringify(new URL('../src/index.ts', import.meta.url).href)

function bundleOf(code) {
  const folder = mkdtempSync(join(tmpdir(), 'launch-'))
  const bundle = join(folder, 'bundle.cjs')
  writeFileSync(bundle, code)
  utimesSync(bundle, 1, 1)
  const run = (call = 'say', chance = 0.5) => {
    const script = `const { launch } = await import(${LAUNCH})
      Math.random = () => ${chance}
      console.log(launch(process.argv[1], () => {}).${call}())`
    return `${execFileSync(process.execPath, ['--import=tsx', '--input-type=module', '-e', script, bundle])}`.trim()
  }
  const caches = () => readdirSync(folder).flatMap((name) => (name.endsWith('.cache') ? join(folder, name) : []))
  return { bundle, run, caches }
}

test('a bundle runs as it is now, whatever its cache holds', () => {
  const { bundle, run, caches } = bundleOf('exports.say = () => "one"')
  expect([run(), caches().length, run()]).toEqual(['one', 1, 'one'])
  writeFileSync(caches()[0], 'garbage')
  expect(run()).toBe('one')
  writeFileSync(bundle, 'exports.say = () => "two"')
  expect(run()).toBe('two')
})

test.each([
  ['is zeroed', (bytes) => bytes.fill(0, 32)],
  ['has one byte changed', (bytes) => bytes.fill(bytes[100] ^ 0xff, 100, 101)],
  ['is cut short', (bytes) => bytes.subarray(0, 101)],
])('a cache whose body %s is passed over and replaced', (_, damage) => {
  const { run, caches } = bundleOf('exports.say = () => "one"')
  run()
  const damaged = damage(readFileSync(caches()[0]))
  writeFileSync(caches()[0], damaged)
  expect([run(), readFileSync(caches()[0]).equals(damaged)]).toEqual(['one', false])
})

test('now and then a run adds to the cache the functions that the first did not call', () => {
  const { run, caches } = bundleOf('exports.say = () => "one"; exports.count = () => [1, 2].map((n) => n + 1).join()')
  const sizeAfter = (call, chance) => {
    run(call, chance)
    return statSync(caches()[0]).size
  }
  const first = sizeAfter('say')
  expect(sizeAfter('count')).toBe(first)
  const grown = sizeAfter('count', 0)
  expect(grown).toBeGreaterThan(first)
  expect([sizeAfter('say', 0), run('count')]).toEqual([grown, '2,3'])
})
