export interface SummaryChange {
  added: string[]
  removed: string[]
}

/** A summary may be a list or one long paragraph, so it is compared by sentences. */
function sentencesIn(summary: string): string[] {
  const lines = summary.split('\n').map((line) => line.replace(/^\s*([-*+]|#+|\d+\.) +/, '').trim())
  return lines
    .flatMap((line) => line.split(/(?<=[.!?]) +(?=\p{Lu})|(?<=[。！？])/u))
    .filter((sentence) => /[\p{L}\d]/u.test(sentence))
}

/** A sentence that has only moved is no change. */
export function changeOf(before: string, after: string): SummaryChange {
  const [old, current] = [new Set(sentencesIn(before)), new Set(sentencesIn(after))]
  return { added: [...current].filter((one) => !old.has(one)), removed: [...old].filter((one) => !current.has(one)) }
}
