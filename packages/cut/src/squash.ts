import { forgeLine } from '@forge/transcript'

const MARK = /\n\[Forge: \d+ characters of this output were left out here\.\]\n/
/** Longer than any emoji sequence, so that the segmenter sees the whole of the one at the edge. */
const MARGIN = 64

let segmenter: Intl.Segmenter | undefined

/** The bounds of the character, as a person sees it, that holds `index`. */
function characterAt(text: string, index: number): { start: number; end: number } {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'grapheme' })
  let from = Math.max(0, index - MARGIN)
  if (from > 0 && (text.codePointAt(from - 1) ?? 0) > 0xffff) from--
  let to = index + MARGIN
  if ((text.codePointAt(to - 1) ?? 0) > 0xffff) to++
  const found = segmenter.segment(text.slice(from, to)).containing(index - from)
  const start = found ? from + found.index : index
  return { start, end: start + (found?.segment.length ?? 0) }
}

export function isSquashed(output: string): boolean {
  return MARK.test(output)
}

/** Keeps at most `limit` characters of `output`, half from each end, around a mark. Never lengthens it. */
export function squash(output: string, limit: number, what = 'output'): string {
  if (output.length <= limit || output.replace(MARK, '').length <= limit) return output
  const headEnd = characterAt(output, Math.ceil(limit / 2)).start
  const tailStart = characterAt(output, output.length - Math.floor(limit / 2) - 1).end
  const mark = forgeLine(`${tailStart - headEnd} characters of this ${what} were left out here.`)
  const squashed = `${output.slice(0, headEnd)}\n${mark}\n${output.slice(tailStart)}`.toWellFormed()
  return squashed.length < output.length ? squashed : output
}
