// How much of a question's evidence recall finds in its first hits, beside the rule of --exact and a stock BM25.
import { readFileSync } from 'node:fs'
import { autoRecall, type RecallRequest, recall, reload } from '@forge/core'
import { prompt, reply, Scratch, session } from '@forge/testkit'
import fc from 'fast-check'
import MiniSearch from 'minisearch'
import { stemmer } from 'stemmer'
import { markdownTable, target } from '../statistics.ts'
import { SMALL_TALK } from './questions/small-talk.ts'

const TURNS_BETWEEN = 50
const DEPTHS = [1, 10]

type Language = keyof typeof SMALL_TALK
type Search = (question: string) => Promise<string[]>

interface Fact {
  turn: string[]
  question: string
  evidence: string[]
}

function factsIn(language: Language): Fact[] {
  const lines = readFileSync(new URL(`questions/${language}.txt`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .slice(1)
  return lines.map((line) => {
    const [said = '', answered = '', question = '', where = ''] = line.split(' | ')
    return { turn: [said, answered], question, evidence: [...where].map((side) => (side === 'p' ? said : answered)) }
  })
}

/** Each fact's turn, and then so many turns of small talk. */
function turnsAround(facts: Fact[], language: Language): string[][] {
  const sentence = (lists: string[][]): fc.Arbitrary<string> =>
    fc.noBias(fc.tuple(...lists.map((choices) => fc.constantFrom(...choices)))).map((parts) => parts.join(''))
  const turn = fc.tuple(sentence(SMALL_TALK[language].prompt), sentence(SMALL_TALK[language].reply))
  return facts.flatMap((fact, seed) => [fact.turn, ...fc.sample(turn, { seed, numRuns: TURNS_BETWEEN })])
}

/** MiniSearch's BM25 over any word, with Porter stems and with Chinese split beforehand. */
function stockSearch(messages: string[]): Search {
  const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' })
  const index = new MiniSearch({
    fields: ['text'],
    tokenize: (text) => [...segmenter.segment(text)].flatMap(({ segment, isWordLike }) => (isWordLike ? segment : [])),
    processTerm: (term) => stemmer(term.toLowerCase()),
  })
  index.addAll(messages.map((text, id) => ({ id, text })))
  return async (question) => index.search(question).map(({ id }) => messages[id] ?? '')
}

/** For each depth, the share of the questions that have evidence within it. */
async function sharesOf(search: Search, facts: Fact[]): Promise<number[]> {
  const hits: string[][] = []
  for (const { question } of facts) hits.push(await search(question))
  const answeredAt = (depth: number): Fact[] =>
    facts.filter(({ evidence }, index) => evidence.some((text) => hits[index]?.slice(0, depth).includes(text)))
  return DEPTHS.map((depth) => answeredAt(depth).length / facts.length)
}

async function measure(
  language: Language,
): Promise<{ shares: Record<string, number[]>; auto: string[]; unasked: number }> {
  const facts = factsIn(language)
  const turns = turnsAround(facts, language)
  const scratch = new Scratch()
  scratch.place(session(turns.flatMap(([said, answered = '']) => [prompt(said), reply(answered)])))
  await reload({ ...scratch.at, noHandoff: true, retain: 200 })
  const forge =
    (request: Partial<RecallRequest>): Search =>
    async (query) =>
      (await recall({ ...scratch.at, ...request, query })).hits.map(({ excerpt }) => excerpt)
  const shares = {
    'forge recall --exact': await sharesOf(forge({ exact: true }), facts),
    'A stock BM25': await sharesOf(stockSearch(turns.flat()), facts),
    'forge recall': await sharesOf(forge({}), facts),
  }

  const brought = async (said: string): Promise<string[]> =>
    (await autoRecall({ ...scratch.at, prompt: said })).hits.map(({ excerpt }) => excerpt)
  const counts = { right: 0, wrong: 0, unasked: 0 }
  for (const { question, turn } of facts) {
    const passages = await brought(question)
    if (passages.length > 0) counts[passages.some((passage) => turn.includes(passage)) ? 'right' : 'wrong']++
  }
  const { unrelated } = SMALL_TALK[language]
  for (const said of unrelated) counts.unasked += Number((await brought(said)).length > 0)
  const auto = [
    `${counts.right} of ${facts.length}`,
    `${counts.wrong} of ${facts.length}`,
    `${counts.unasked} of ${unrelated.length}`,
  ]
  return { shares, auto, unasked: counts.unasked / unrelated.length }
}

const [english, chinese] = [await measure('en'), await measure('zh')]
const percent = (share: number): string => `${(share * 100).toFixed(0)}%`
const rows = Object.keys(english.shares).map((name) => [
  name,
  ...[english, chinese].flatMap(({ shares }) => shares[name]?.map(percent) ?? []),
])
const atTen = (name: string): number => (english.shares[name]?.[1] ?? 0) + (chinese.shares[name]?.[1] ?? 0)
console.log(
  `${markdownTable(['Search', 'English, first hit', 'First ten', 'Chinese, first hit', 'First ten'], rows)}\n`,
)
const headings = [
  'recall.auto',
  'Questions that bring their turn',
  'That bring only others',
  'Unrelated prompts that bring any',
]
console.log(
  `${markdownTable(headings, [
    ['English', ...english.auto],
    ['Chinese', ...chinese.auto],
  ])}\n`,
)
target('ranked recall finds at least as much as the stock BM25', atTen('forge recall') >= atTen('A stock BM25'))
target('at most a fifth of unrelated prompts bring a passage', Math.max(english.unasked, chinese.unasked) <= 0.2)
