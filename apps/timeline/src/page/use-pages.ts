import type { ConversationPage } from '@forge/core/apps'
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks'
import { holdInPlace } from './scroll.ts'
import type { Source } from './source.ts'

export type Side = 'before' | 'after'

/** The stretch of a conversation that has been fetched. A side is null where the conversation ends. */
export interface Pages
  extends Record<Side, string | null>,
    Pick<ConversationPage, 'entries' | 'isHitAside' | 'warnings'> {
  /** The cursor of the entry at the place that was asked for. */
  first: string | undefined
}

const NO_PAGE: ConversationPage = { entries: [], next: null, isHitAside: false, warnings: [] }

/**
 * The pages around `start`, which is as `readConversation` takes it, and a way to fetch more on either side. When
 * `activeAt` changes, what was said since is added.
 */
export function usePages(
  source: Source,
  lineage: string,
  start: string,
  tools: boolean,
  activeAt: string | undefined,
): { pages?: Pages; error?: Error; more(side: Side, at: string): void } {
  const [pages, setPages] = useState<Pages>()
  const [error, setError] = useState<Error>()
  const putBack = useRef<(() => void) | undefined>(undefined)
  const read = async (at: string, side: Side): Promise<ConversationPage> =>
    (await source.read?.(lineage, at, side === 'before', tools)) ?? NO_PAGE

  useEffect(() => {
    Promise.all([
      start === 'start' ? NO_PAGE : read(start, 'before'),
      start === 'end' ? NO_PAGE : read(start, 'after'),
    ]).then(([before, after]) => {
      const first = (after.entries[0] ?? before.entries.at(-1))?.cursor
      const warnings = [...before.warnings, ...after.warnings]
      setPages({
        entries: [...before.entries, ...after.entries],
        before: before.next,
        after: after.next,
        first,
        isHitAside: after.isHitAside,
        warnings,
      })
    }, setError)
  }, [])
  useLayoutEffect(() => {
    putBack.current?.()
    putBack.current = undefined
  }, [pages])

  useEffect(() => {
    const last = pages?.after === null ? pages.entries.at(-1)?.cursor : undefined
    if (last === undefined) return
    const add = ({ entries, next }: ConversationPage): void =>
      setPages((shown) =>
        shown?.entries.at(-1)?.cursor === last
          ? { ...shown, entries: [...shown.entries, ...entries.slice(1)], after: next }
          : shown,
      )
    read(last, 'after').then(add, setError)
  }, [activeAt])

  function more(side: Side, at: string): void {
    const add = ({ entries, next, warnings }: ConversationPage): void => {
      setError(undefined)
      setPages((shown) => {
        if (shown?.[side] !== at) return shown
        if (side === 'before') putBack.current = holdInPlace(document.querySelector('.said'))
        const all = side === 'before' ? [...entries, ...shown.entries] : [...shown.entries, ...entries]
        return { ...shown, entries: all, [side]: next, warnings: [...shown.warnings, ...warnings] }
      })
    }
    read(at, side).then(add, setError)
  }
  return { pages, error, more }
}
