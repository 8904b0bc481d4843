// The address holds all that says where the reader is, so that Back, a reload and a copied link come to the same place.
import { useEffect, useState } from 'preact/hooks'
import { restoreScroll, type ScrollPlace, scrollPlace } from './scroll.ts'

const SAVE_AFTER_MS = 100

export interface Address {
  lineage: string
  /** The conversation itself is shown, and not its reloads. */
  isReading: boolean
  query: string
  tools: boolean
  /** The words to mark in a hit that is opened in its place. */
  find: string
  /** The refs of the hits that are shown in full. */
  open: string[]
  scroll?: ScrollPlace
}

function parse(hash: string): Address {
  const [lineage = '', rest] = hash.slice(1).split('?')
  const fields = new URLSearchParams(rest)
  const id = fields.get('at')
  const scroll = id ? { id, top: Number(fields.get('top')) || 0 } : undefined
  return {
    lineage,
    isReading: fields.has('read'),
    query: fields.get('q') ?? '',
    tools: fields.has('tools'),
    find: fields.get('find') ?? '',
    open: fields.getAll('open'),
    scroll,
  }
}

export function hashOf({ lineage, isReading, query, tools, find, open = [], scroll }: Partial<Address>): string {
  const fields = [
    ...(isReading ? [['read', '1']] : []),
    ...(query ? [['q', query]] : []),
    ...(tools ? [['tools', '1']] : []),
    ...(find ? [['find', find]] : []),
    ...open.map((ref) => ['open', ref]),
    ...(scroll
      ? [
          ['at', scroll.id],
          ['top', `${scroll.top}`],
        ]
      : []),
  ]
  return `#${lineage ?? ''}${fields.length > 0 ? `?${new URLSearchParams(fields)}` : ''}`
}

function saveScroll(): void {
  const place = scrollPlace()
  if (place !== 'moving') history.replaceState(null, '', hashOf({ ...parse(location.hash), scroll: place }))
}

export interface Navigation {
  address: Address
  /** Counts the arrivals by a link, Back or Forward. */
  visit: number
  /** Changes the address and stays where the page is scrolled to. A `step` is one that Back undoes. */
  change(change: Partial<Address>, how?: 'step'): void
}

export function useAddress(): Navigation {
  const [state, setState] = useState({ address: parse(location.hash), visit: 0 })
  useEffect(() => {
    history.scrollRestoration = 'manual'
    let timer: ReturnType<typeof setTimeout> | undefined
    const stop = new AbortController()
    const { signal } = stop
    const arrive = (): void => {
      clearTimeout(timer)
      const address = parse(location.hash)
      setState(({ visit }) => ({ address, visit: visit + 1 }))
      restoreScroll(address.scroll)
    }
    const saveSoon = (): void => {
      clearTimeout(timer)
      timer = setTimeout(saveScroll, SAVE_AFTER_MS)
    }
    addEventListener('popstate', arrive, { signal })
    addEventListener('scroll', saveSoon, { signal, passive: true })
    addEventListener('click', saveScroll, { signal, capture: true })
    restoreScroll(parse(location.hash).scroll)
    return () => stop.abort()
  }, [])

  const change: Navigation['change'] = (changed, how) => {
    const address = { ...parse(location.hash), ...changed }
    history[how === 'step' ? 'pushState' : 'replaceState'](null, '', hashOf(address))
    setState(({ visit }) => ({ address, visit }))
  }
  return { ...state, change }
}
