/** What comes later than this after an arrival is no longer waited for. */
const PATIENCE_MS = 10_000
const ANCHORS = '.hit, #living, .entry, .said'

/** An element, and how far below the window's top it lies. Pixels alone would not do, since entries are drawn late. */
export interface ScrollPlace {
  id: string
  top: number
}

let restoring: { isReached: boolean } | undefined

/** Undefined at the page's very top, and `moving` while the page is still on its way to another place. */
export function scrollPlace(): ScrollPlace | 'moving' | undefined {
  if (restoring && !restoring.isReached) return 'moving'
  const anchors = [...document.querySelectorAll(ANCHORS)]
  const anchor = anchors.find((element) => element.getBoundingClientRect().bottom > 0) ?? anchors.at(-1)
  if (!anchor || (scrollY === 0 && !anchor.matches('.said'))) return undefined
  return { id: anchor.id, top: Math.round(anchor.getBoundingClientRect().top) }
}

/**
 * Scrolls to a place once it is drawn, and keeps it there while the page fills in around it, until the reader moves. An
 * element with `innerId` takes the place's own, if there is one.
 */
export function restoreScroll(place: ScrollPlace | undefined, innerId?: string): void {
  const own = place && { isReached: false }
  restoring = own
  if (!place || !own) {
    scrollTo(0, 0)
    return
  }
  const deadline = performance.now() + PATIENCE_MS
  let last: { y: number; height: number } | undefined
  const follow = (): void => {
    const height = document.documentElement.scrollHeight
    const hasReaderMoved = last?.height === height && Math.abs(last.y - scrollY) > 1
    if (restoring === own && (hasReaderMoved || performance.now() > deadline)) stopRestoring()
    if (restoring !== own) return
    const element = document.getElementById(innerId ?? place.id) ?? document.getElementById(place.id)
    if (element) {
      scrollBy(0, element.getBoundingClientRect().top - place.top)
      own.isReached = true
      last = { y: scrollY, height }
    }
    requestAnimationFrame(follow)
  }
  requestAnimationFrame(follow)
}

export function stopRestoring(): void {
  restoring = undefined
}

/** Call it before something is added above `element`. The function that it gives puts the element back where it was. */
export function holdInPlace(element: Element | null | undefined): () => void {
  const before = element?.getBoundingClientRect().top ?? 0
  return () => scrollBy(0, element?.isConnected ? element.getBoundingClientRect().top - before : 0)
}
