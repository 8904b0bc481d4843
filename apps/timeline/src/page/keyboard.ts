import { restoreScroll, scrollPlace } from './scroll.ts'

/** Entries around a place are drawn only once it is reached, which moves it, so it is followed for a few frames. */
const SETTLING_FRAMES = 12

export function goTo(id: string): void {
  const place = document.getElementById(id)
  place?.focus({ preventScroll: true })
  const follow = (frames: number): void => {
    if (document.activeElement !== place) return
    place?.scrollIntoView({ block: 'start' })
    if (frames > 0) requestAnimationFrame(() => follow(frames - 1))
  }
  follow(SETTLING_FRAMES)
}

function move(step: number): void {
  const entries = [...document.querySelectorAll('.entry, .said')]
  const focused = entries.findIndex((entry) => entry.contains(document.activeElement))
  const next = focused < 0 ? entries.find((entry) => entry.getBoundingClientRect().top >= 0) : entries[focused + step]
  if (next) goTo(next.id)
}

let beforeSearch: ReturnType<typeof scrollPlace>

function goToSearch(): void {
  beforeSearch = scrollPlace()
  document.querySelector<HTMLElement>('input[type=search]')?.focus()
}

/** Goes back to where the reader was, when they leave the search box with no search. */
export function returnFromSearch(): void {
  const place = beforeSearch
  beforeSearch = undefined
  // After this key has gone round the page, since any key stops a scroll.
  if (typeof place === 'object') setTimeout(() => restoreScroll(place))
}

const SHORTCUTS: Record<string, () => void> = {
  '/': goToSearch,
  End: () => goTo('origin'),
  j: () => move(1),
  k: () => move(-1),
  c: () =>
    (document.activeElement?.closest('.entry') ?? document).querySelector<HTMLElement>('.command button')?.click(),
}

export function onShortcut(event: KeyboardEvent): void {
  const shortcut = SHORTCUTS[event.key]
  if (!shortcut || event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey) return
  event.preventDefault()
  shortcut()
}
