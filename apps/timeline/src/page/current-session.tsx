import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { CurrentSession } from '../model/current-session.ts'
import type { Timeline, TimelineNode } from '../model/timeline.ts'
import { hashOf } from './address.ts'
import { Command } from './command.tsx'
import { dated, folderName, thousands } from './format.ts'
import { languageOf, Prose } from './prose.tsx'
import type { Words } from './words.ts'

function Gauge({
  living: { contextTokens, gateTokens },
  words,
}: {
  living: CurrentSession
  words: Words
}): JSX.Element {
  const caption = (contextTokens < gateTokens ? words.ofGate : words.pastGate)(
    thousands(contextTokens),
    thousands(gateTokens),
  )
  return (
    <div class="gauge">
      <progress max={gateTokens} value={Math.min(contextTokens, gateTokens)} aria-label={words.context} />
      <p>
        <span>{caption}</span>
        <b>{Math.floor((contextTokens / gateTokens) * 100)}%</b>
      </p>
    </div>
  )
}

function Summary({ text, words }: { text: string | null; words: Words }): JSX.Element {
  const [isOpen, setOpen] = useState(false)
  const isLong = text !== null && (text.length > 900 || text.split('\n').length > 12)
  return (
    <section class="summary">
      <h2>{words.summary}</h2>
      <div class={isLong && !isOpen ? 'folded' : undefined}>
        {text ? <Prose text={text} /> : <p class="quiet">{words.noSummary}</p>}
      </div>
      {isLong && (
        <button type="button" class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? words.less : words.more}
        </button>
      )}
    </section>
  )
}

function whyNoSession(latest: TimelineNode | undefined, words: Words): string {
  if (latest?.isListed) return words.onlyListed
  return latest?.fromHandoff ? words.justBegun : words.noCurrentSession
}

export function CurrentSessionCard({
  timeline: { lineage, living, nodes },
  words,
  canRead,
}: {
  timeline: Timeline
  words: Words
  canRead: boolean
}): JSX.Element {
  const title = living?.title ?? lineage.title ?? words.untitled
  const facts = [
    folderName(lineage.cwd),
    lineage.runtime,
    words.reloads(lineage.reloads),
    lineage.forkReloads > 0 && words.onForks(lineage.forkReloads),
    words.active(dated(living?.activeAt ?? lineage.activeAt, 'moment', words)),
  ]
  return (
    <section id="living" tabIndex={-1}>
      <h1 lang={languageOf(title)}>{title}</h1>
      <p class="facts">
        {facts.filter(Boolean).map((fact) => (
          <span key={`${fact}`}>{fact}</span>
        ))}
      </p>
      {living ? (
        <>
          <Gauge living={living} words={words} />
          <Summary text={living.summary} words={words} />
          <Command line={living.resumeCommand} words={words} />
        </>
      ) : (
        <p class="quiet">{whyNoSession(nodes[0], words)}</p>
      )}
      {canRead && (
        <a class="link read" href={hashOf({ lineage: lineage.id, isReading: true })}>
          {words.read}
        </a>
      )}
    </section>
  )
}
