import { SearchStore } from '@forge/history'
import {
  byRank,
  type Candidate,
  type Match,
  matchIn,
  type Period,
  type Query,
  Ranking,
  rescored,
  sentenceAt,
} from '@forge/search'
import type { Forge, Member } from '@forge/sessions'
import { addTo } from '@forge/system'
import { segmentsOf } from './segments.ts'
import { type Message, type Text, textsOf } from './texts.ts'

/** So many more than the hits wanted are read, to see where their words stand. */
const MORE_READ = { ranked: 50, exact: 500 }

interface Origin {
  text: Text
  start: number
}

export interface SearchOptions extends Period {
  withTools: boolean
  /** The most hits that are wanted. */
  most: number
  /** Is asked before each stretch that has to be indexed first. One that it refuses is not searched. */
  mayBuild?: () => boolean
}

export type Found = Omit<Candidate<Origin>, 'origin'> & { member: Member; message: Message; match: Match }

export interface SearchResult {
  /** Best first. */
  found: Found[]
  /** How many messages match, and how many of them with all the words. */
  total: number
  withAll: number
  ranking: Ranking<unknown>
}

/** Reads the candidates of one text from the text itself, so that a hit never rests on the index alone. */
function readCandidates(text: Text, candidates: Candidate<Origin>[], query: Query): Found[] {
  const opened = text.open()
  try {
    return candidates.flatMap(({ origin, ...candidate }) => {
      const [there] = opened.read(origin.start + candidate.place, opened.size)
      const message = there?.messages[candidate.part]
      const match = message && matchIn(message.text, query)
      if (!match || (query.needsAll && match.missing.length > 0)) return []
      return { ...candidate, score: rescored(candidate.score, match, query), member: text.member, message, match }
    })
  } finally {
    opened.close()
  }
}

/**
 * Best first, with one hit for each handoff. A summary that is one paragraph changes a little each time, so of those with
 * the same matching sentence the oldest stays.
 */
function ranked(all: Found[]): Found[] {
  const isOfHandoff = ({ message }: Found): boolean => message.role === 'handoff'
  const lastOfEach = (some: Found[], keyOf: (found: Found) => string): Found[] => [
    ...new Map(some.map((found) => [keyOf(found), found])).values(),
  ]
  const oldestLast = all.filter(isOfHandoff).sort((a, b) => a.tier - b.tier || b.atMs - a.atMs)
  const bestLast = lastOfEach(oldestLast, ({ message, match }) => sentenceAt(message.text, match.at))
    .sort(byRank)
    .reverse()
  return [...all.filter((found) => !isOfHandoff(found)), ...lastOfEach(bestLast, ({ message }) => message.ref)].sort(
    byRank,
  )
}

/** Searches sessions, which must be given oldest first. One that cannot be read is passed over with a warning. */
export function search(forge: Forge, members: Member[], query: Query, options: SearchOptions): SearchResult {
  const store = new SearchStore(forge.home)
  const ranking = new Ranking<Origin>(query)
  for (const member of members) {
    for (const text of forge.skipping(() => textsOf(forge, member, options.withTools)) ?? []) {
      forge.skipping(() => {
        for (const { segment, start } of segmentsOf(store, text, options.mayBuild))
          ranking.add(segment, text.layer, { text, start })
      })
    }
  }
  const { candidates, total, withAll } = ranking.best(
    options.most + MORE_READ[query.needsAll ? 'exact' : 'ranked'],
    options,
  )
  if (total === 0 && query.otherwise) return search(forge, members, query.otherwise, options)

  const byText = new Map<Text, Candidate<Origin>[]>()
  for (const candidate of candidates) addTo(byText, candidate.origin.text, candidate)
  const read = [...byText].flatMap(([text, some]) => forge.skipping(() => readCandidates(text, some, query)) ?? [])
  const found = ranked(read)
  return { found, total: total - (candidates.length - found.length), withAll, ranking }
}
