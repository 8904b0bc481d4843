// Fits the weights for OpenAI's models to their public tokenizer, on the text files below some folders.
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { extname, join } from 'node:path'
import { estimateWith, WEIGHTS } from '@forge/cut'
import fc from 'fast-check'
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { median, quantile } from './statistics.ts'

const NAMES = [
  'word',
  'letter',
  'capital',
  'number',
  'digit',
  'marks',
  'punctuation',
  'repeated',
  'newline',
  'indent',
  'cjk',
  'other',
] as const
const KINDS = /^\.(ts|js|py|md|json|yaml|txt|log|css|html|sh)$/
const FILES_OF_A_KIND = 150
const PIECE = 8000
const ROUNDS = 5000

/** As many files of each kind, so that the commonest does not decide alone. */
function piecesUnder(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => KINDS.test(extname(name)))
  const paths = names.sort().map((name) => join(folder, name))
  const large = paths.filter(
    (path) => statSync(path, { throwIfNoEntry: false })?.isFile() && statSync(path).size > PIECE / 4,
  )
  return [...new Set(large.map((path) => extname(path)))].flatMap((kind) => {
    const all = large.filter((path) => extname(path) === kind)
    const count = Math.min(all.length, FILES_OF_A_KIND)
    const [chosen = []] = fc.sample(fc.shuffledSubarray(all, { minLength: count, maxLength: count }), {
      seed: 1,
      numRuns: 1,
    })
    return chosen.map((path) => readFileSync(path, 'utf8').slice(0, PIECE))
  })
}

const NONE = { ...WEIGHTS.openai, ...Object.fromEntries(NAMES.map((name) => [name, 0])) }
const estimators = NAMES.map((name) => estimateWith({ ...NONE, [name]: 1 }))
// Each count is divided by the true size, so that the fit makes the relative error small.
const samples = process.argv
  .slice(2)
  .flatMap(piecesUnder)
  .map((text) => {
    const tokens = countTokens(text, { allowedSpecial: 'all' })
    return estimators.map((estimate) => estimate(text) / tokens)
  })

// Least squares with no weight below zero, one weight at a time.
const weights = NAMES.map(() => 0)
let errors = samples.map(() => -1)
for (let round = 0; round < ROUNDS; round++) {
  for (const [index, weight] of weights.entries()) {
    const counts = samples.map((sample) => sample[index] ?? 0)
    const dot = (other: number[]): number => counts.reduce((sum, count, at) => sum + count * (other[at] ?? 0), 0)
    const change = Math.max(-weight, -dot(errors) / (dot(counts) || 1))
    errors = errors.map((error, at) => error + change * (counts[at] ?? 0))
    weights[index] = weight + change
  }
}
const percents = errors.map((error) => Math.abs(error) * 100)
console.log(NAMES.map((name, index) => `${name}: ${weights[index]?.toFixed(3)},`).join('\n'))
console.log(`${samples.length} texts. Error: ${median(percents).toFixed(1)}% / ${quantile(percents, 0.9).toFixed(1)}%`)
