export { excerptAt, matchIn, sentenceAt } from './match.ts'
export { type Query, queryOf } from './query.ts'
