// Writes the table of other vendors' context windows, from the latest releases of two public tables.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

const TABLE = new URL('../packages/runtimes/src/model-table.json', import.meta.url)
/** Claude's windows are Claude Code's to say, and the other names stand for whatever a host puts behind them. */
const LEFT_OUT = /claude|anthropic|^(auto|free|default|latest)\b|^[a-z]+$/
/** A host that gives less than this share of the usual window is not what the name means. */
const LEAST_SHARE = 0.75

/** The second table's small figures are often those of an earlier model of the same name. */
const LEAST_OLDER = 100_000
/** GPT-5's 400,000 include 128,000 that only its reply may use. */
const inputOf = (name, tokens) => (name.startsWith('gpt-5') && tokens === 400_000 ? 272_000 : tokens)

const folder = mkdtempSync(join(tmpdir(), 'forge-models-'))

function fetched(name) {
  const [{ filename, id }] = JSON.parse(execFileSync('npm', ['pack', '--json', `${name}@latest`], { cwd: folder }))
  const into = mkdtempSync(join(folder, 'package-'))
  execFileSync('tar', ['xzf', join(folder, filename), '-C', into])
  return { id, path: join(into, 'package', 'dist') }
}

/** As `tableName` in packages/runtimes/src/model-size.ts. */
function nameOf(id) {
  return id
    .toLowerCase()
    .replace(/^.*[/,]|:.*$/g, '')
    .replace(/[._]/g, '-')
}

function windowsByName(models) {
  const sizes = new Map()
  for (const [id, tokens] of models)
    if (tokens && !LEFT_OUT.test(nameOf(id))) sizes.set(nameOf(id), [...(sizes.get(nameOf(id)) ?? []), tokens])
  return [...sizes].map(([name, all]) => {
    const median = all.sort((a, b) => a - b)[Math.floor(all.length / 2)]
    return [name, all.find((tokens) => tokens >= median * LEAST_SHARE)]
  })
}

try {
  const [pi, prices] = ['@earendil-works/pi-ai', '@pydantic/genai-prices'].map(fetched)
  const data = join(pi.path, 'providers', 'data')
  const served = readdirSync(data)
    .filter((name) => !name.startsWith('.'))
    .flatMap((name) => Object.values(JSON.parse(readFileSync(join(data, name), 'utf8'))).flatMap(Object.values))
  const providers = await (await import(pathToFileURL(join(prices.path, 'index.js')))).waitForUpdate()
  const older = windowsByName(
    providers.flatMap(({ models }) => models).map((model) => [model.id, model.context_window]),
  )
  // The first has only the models that are served today, and is the more exact.
  const windows = new Map([
    ...older.filter(([, tokens]) => tokens >= LEAST_OLDER),
    ...windowsByName(served.map((model) => [model.id, model.contextWindow])),
  ])
  const names = {}
  for (const [name, tokens] of [...windows].sort().map(([name, tokens]) => [name, inputOf(name, tokens)]))
    names[tokens] = [names[tokens] ?? [], name].flat().join(' ')
  writeFileSync(TABLE, `${JSON.stringify({ sources: [pi.id, prices.id], names }, null, 2)}\n`)
  console.log(`${windows.size} models`)
} finally {
  rmSync(folder, { recursive: true })
}
