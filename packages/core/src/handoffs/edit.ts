import { anchorOf, readTags, renderTags } from '@forge/handoff'
import { forgeError, say, type Warning } from '@forge/messages'
import {
  currentHandoff,
  Forge,
  isLeftBehind,
  isUsed,
  type SessionRequest,
  saveHandoff,
  usingSession,
} from '@forge/sessions'
import { decodeText } from '@forge/system'
import { queueCorrection } from './correction.ts'
import { type HandoffVersion, versionOf } from './versions.ts'

export interface EditRequest extends SessionRequest {
  /** Given the note and the summary in their tags, gives them back as they should be: as text, or as a saved file. */
  edit: (text: string) => string | Uint8Array | Promise<string | Uint8Array>
}

/**
 * Stores an edit of the current handoff as a new version, which the session's agent is given with its next prompt.
 * `handoff` is null when nothing was changed.
 */
export async function editHandoff(
  request: EditRequest,
): Promise<{ handoff: HandoffVersion | null; warnings: Warning[] }> {
  const forge = new Forge(request)
  return usingSession(forge, request.session, async (session) => {
    const current = currentHandoff(forge, session)
    // An edit keeps the anchor of the handoff that it edits. A handoff from an earlier session has no anchor here.
    const ownAnchor = current?.session === session.id && !isLeftBehind(forge, current) ? current.anchor : null
    const anchor = current ? ownAnchor : anchorOf(session.segmentsFromEnd())

    const before = renderTags(current ?? { note: '', summary: undefined })
    const after = await request.edit(before)
    const { note, summary, rest } = readTags(
      typeof after === 'string' ? after : decodeText(after, say('handoff/edited-text')),
    )
    if (!rest && note === current?.note && summary === current?.summary)
      return { handoff: null, warnings: forge.warnings }
    if (!note || rest) throw forgeError('bad-handoff', { hasNote: note })
    const isOffered = !current || !isUsed(forge, current)
    const saved = saveHandoff(forge, session, { note, summary }, { origin: 'edited', anchor, isOffered })
    await queueCorrection(forge, session.id, saved.name, current?.name)
    return { handoff: versionOf(forge, saved), warnings: forge.warnings }
  })
}
