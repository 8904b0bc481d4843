import { excerpt } from '@forge/messages'
import type { Session } from '@forge/runtimes'
import { currentHandoff, type Forge, latestPrompt } from '@forge/sessions'

const FIELD = 800

/** What a session is about, for someone who has only its screen. */
export interface Digest {
  title?: string
  firstRequest?: string
  currentRequest?: string
  compactionSummary?: string
  handoffNote?: string
}

/** `clean` sees each text whole, since a secret that was cut in two might no longer look like one. */
export function digestOf(forge: Forge, session: Session, clean: (text: string) => string): Digest {
  const field = (text: string | undefined, length = FIELD): string | undefined =>
    text && excerpt(clean(text.slice(0, length * 16)), length)
  return {
    title: field(session.title()),
    firstRequest: field(session.firstPrompt?.()),
    currentRequest: field(latestPrompt(session)),
    compactionSummary: field(session.compactionSummary()?.summary),
    handoffNote: field(currentHandoff(forge, session)?.note, 2000),
  }
}
