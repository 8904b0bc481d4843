import { useEffect, useState } from 'preact/hooks'
import type { Overview, Timeline } from '../model/timeline.ts'
import type { Source } from './source.ts'

const POLL_MS = 2000

export interface Shown {
  overview?: Overview
  timeline?: Timeline
  /** `offline`, or what Forge said. */
  problem?: string
}

/** The lineage that is `wanted`, else the server's choice, kept up to date for as long as the page is in sight. */
export function useTimeline(source: Source, wanted: string): Shown {
  const [shown, setShown] = useState<Shown>({})

  useEffect(() => {
    let [isCurrent, id, stamp]: [boolean, string | null, string | undefined] = [true, null, undefined]
    let timer: ReturnType<typeof setTimeout> | undefined

    async function load(): Promise<(before: Shown) => Shown> {
      const pulse = stamp === undefined ? undefined : await source.pulse?.(id)
      if (pulse && pulse.stamp === stamp)
        return ({ overview, timeline }) => ({ overview, timeline: timeline && { ...timeline, ...pulse } })
      const overview = await source.overview()
      id = [wanted, id].find((one) => overview.lineages.some((lineage) => lineage.id === one)) ?? overview.chosen
      const timeline = id === null ? undefined : await source.timeline(id)
      stamp = timeline?.stamp ?? (await source.pulse?.(null))?.stamp
      return () => ({ overview, timeline })
    }

    async function beat(): Promise<void> {
      const failed =
        (error: Error) =>
        (before: Shown): Shown => ({ ...before, problem: error instanceof TypeError ? 'offline' : error.message })
      const change = document.hidden && stamp !== undefined ? undefined : await load().catch(failed)
      if (!isCurrent) return
      if (change) setShown(change)
      if (source.pulse) timer = setTimeout(beat, POLL_MS)
    }

    void beat()
    return () => {
      isCurrent = false
      clearTimeout(timer)
    }
  }, [source, wanted])

  return shown
}
