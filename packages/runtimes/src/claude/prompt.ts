import { GATE_MARK, type JsonObject, startsWithMark, stringOf } from '@forge/transcript'
import { answersOf, attachmentType, isMessage, markOf, objectAt, textsOf } from './record.ts'

/** How user rows begin that are no prompt, although the client does not mark them as its own. */
const NOT_TYPED = [
  '<bash-input>',
  '<bash-stdout>',
  '<bash-stderr>',
  '<command-name>',
  '<local-command-',
  '<task-notification>',
  '[Request interrupted by user',
  'Another Claude session sent',
  'Stop hook feedback:',
  'This session is being continued',
]
const EDITOR_CONTEXT = /^<(ide_opened_file|ide_selection|system-reminder)>/

/** `/greet Ada`, from the tags that the client stores for a custom command. */
function typedCommand(text: string): string | undefined {
  const name = text.startsWith('<command-message>') && /<command-name>(.*?)<\/command-name>/.exec(text)?.[1]
  return name ? `${name} ${/<command-args>(.*?)<\/command-args>/s.exec(text)?.[1] ?? ''}`.trim() : undefined
}

/** What a person typed, or undefined when the row is no prompt. An image alone gives an empty text. */
export function promptText(record: JsonObject): string | undefined {
  if (record.type !== 'user' || !isMessage(record)) return undefined
  if (record.isMeta || record.isCompactSummary || record.forge || answersOf(record).length > 0) return undefined
  if ((objectAt(record, 'origin').kind ?? 'human') !== 'human') return undefined
  const texts = textsOf(record)
  const typed = texts.filter((text) => !EDITOR_CONTEXT.test(text))
  const text = (typed.length > 0 ? typed : texts).join('\n')
  return NOT_TYPED.some((start) => text.trimStart().startsWith(start)) ? undefined : (typedCommand(text) ?? text)
}

export function isGateRequest(record: JsonObject): boolean {
  return record.isMeta === true && (textsOf(record)[0] ?? '').startsWith(`Stop hook feedback:\n${GATE_MARK}`)
}

/** Red lines, and what the client recorded of the output of Forge's hook. */
export function isForgeAttachment(record: JsonObject): boolean {
  if (markOf(record).kind === 'red-lines') return true
  if (!attachmentType(record)?.startsWith('hook_')) return false
  const attachment = objectAt(record, 'attachment')
  const texts = [attachment.content, objectAt(attachment, 'blockingError').blockingError].flat()
  const said = texts.flatMap((text) => stringOf(text) || [])
  return said.length > 0 && said.every(startsWithMark)
}
