import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { resumerFor } from './clients/resumers.ts'
import type { Message } from './mock/messages.ts'
import { Scratch } from './scratch.ts'
import type { Row } from './transcript.ts'

const NOTE = 'The note that the judge injected.'
const RED_LINE = 'The red line that the judge set.'
/** What the client puts into a conversation that it finds broken. */
const REPAIRS = [
  'No response requested.',
  '[Tool call interrupted',
  '[Orphaned tool result removed',
  '[Tool result missing',
  '"(no content)"',
]

/** What a client adds by itself on resuming, worded by what the session has already been told. */
const ANNOUNCEMENT = /^<(system-reminder|environment_context)>/

export interface Verdict {
  /** What `forge reload --json` printed. */
  report: Row
  /** How many messages both sessions sent, and so were compared. */
  compared: number
  problems: string[]
}

function occurrences(text: string, part: string): number {
  return text.split(part).length - 1
}

function withoutThinking(messages: Message[]): Message[] {
  return messages.map(({ role, content }) => ({
    role,
    content: content.filter(({ type }) => !type.endsWith('thinking')),
  }))
}

function isModelReply({ role, content }: Message): boolean {
  return role === 'assistant' && !/^(\[Forge|No response requested\.$)/.test(content[0]?.text ?? '')
}

/** From the first reply to the last one, leaving out a last one that the client had to finish by itself. */
function exchanges(messages: Message[]): Message[] {
  const isFinished = (message: Message, index: number): boolean =>
    isModelReply(message) && !JSON.stringify(messages[index + 1] ?? '').includes('[Tool call interrupted')
  const last = messages.findLastIndex(isFinished)
  // The client folds the red lines and its own announcements into whatever follows the last reply.
  const results = (messages[last + 1]?.content ?? []).filter(({ type }) => type === 'tool_result')
  return [...messages.slice(messages.findIndex(isModelReply), last + 1), { role: 'user', content: results }]
}

function differences(source: Message[], successor: Message[], canReachFurther: boolean): string[] {
  if (successor.length > source.length && !canReachFurther) return ['it sends messages that the source does not']
  for (let back = 1; back <= Math.min(source.length, successor.length); back++) {
    const [was, is] = [source, successor].map((messages) => JSON.stringify(messages.at(-back))) as [string, string]
    if (was === is) continue
    const start = Math.max(0, [...was].findIndex((_, index) => was[index] !== is[index]) - 80)
    return [
      `message ${back} from the end differs:\n  was ${was.slice(start, start + 300)}\n  is  ${is.slice(start, start + 300)}`,
    ]
  }
  return []
}

/** `copied` is the new session's file: a repair that the client once saved in the source is by now one of its rows. */
function framing(messages: Message[], source: Message[], copied: string): string[] {
  const sent = JSON.stringify(messages)
  // The client moves its attachments in front of the packet, at times as messages of their own.
  const opening = JSON.stringify(
    messages.slice(
      0,
      messages.findIndex(({ role }) => role === 'assistant'),
    ),
  )
  const afterLastReply = JSON.stringify(messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1))
  const checks: [boolean, string][] = [
    [occurrences(sent, NOTE) === 1 && opening.includes(NOTE), 'the packet is not first, once'],
    [occurrences(sent, RED_LINE) === 1 && afterLastReply.includes(RED_LINE), 'the red lines are not last, once'],
    ...REPAIRS.map((mark): [boolean, string] => [
      occurrences(sent, mark) <= Math.max(occurrences(JSON.stringify(source), mark), occurrences(copied, mark)),
      `the client had to repair it with ${mark}`,
    ]),
  ]
  return checks.flatMap(([holds, problem]) => (holds ? [] : problem))
}

/** What the source sends after its last reply, such as a prompt that was never answered, must be sent still. */
function lostEnding(source: Message[], sent: Message[]): string[] {
  const ending = source.slice(source.findLastIndex(isModelReply) + 1).filter(({ role }) => role === 'user')
  const texts = ending.flatMap(({ content }) => content.flatMap((block) => block.text?.trim() ?? []))
  const isLost = (text: string): boolean =>
    !ANNOUNCEMENT.test(text) && !JSON.stringify(sent).includes(JSON.stringify(text).slice(1, -1))
  return texts.filter(isLost).map((text) => `it lacks the closing message ${JSON.stringify(text.slice(0, 100))}`)
}

function today(): string {
  return new Date().toLocaleDateString('sv')
}

/** Codex tells the model the date. A run may cross midnight, so any of `days` will do. */
function staleDate(source: Message[], sent: Message[], days: string[]): string[] {
  const lastDate = (messages: Message[]): string | undefined =>
    JSON.stringify(messages)
      .match(/(?<=<current_date>)[\d-]+/g)
      ?.at(-1)
  const told = lastDate(sent)
  return !lastDate(source) || days.includes(told ?? '') ? [] : [`the last date that it is told is ${told}`]
}

/** What Codex sends in place of compacted turns may hold some of their replies, out of their context. */
function afterReplacement(messages: Message[], transcript: string): Message[] {
  const row = transcript.split('\n').findLast((line) => line.includes('"replacement_history"'))
  const last = row && JSON.parse(row).payload.replacement_history.at(-1)
  const isLast = ({ content: [block] }: Message): boolean =>
    block?.type === last.type || (block?.text && block.text === last.content?.[0]?.text)
  return last ? messages.slice(messages.findIndex(isLast) + 1) : messages
}

/**
 * Reloads a session with the built `forge`, has the real client resume both it and the result, and compares what
 * reaches the model. The client repairs a broken session silently, so nothing less shows that a reload is right.
 */
export async function judgeReload(transcript: string, flags: string[]): Promise<Verdict> {
  const scratch = new Scratch()
  const { place, resume } = resumerFor(transcript)
  const { id, path } = place(scratch, transcript)
  const before = readFileSync(path)
  scratch.write(join(scratch.forgeHome, 'red-lines.md'), RED_LINE)
  const { json: report } = await scratch.forge(
    'reload',
    id,
    '--inject',
    scratch.write('note.md', NOTE),
    '--json',
    ...flags,
  )
  if (report.error) return { report, compared: 0, problems: [report.error.message] }
  if (!readFileSync(path).equals(before)) return { report, compared: 0, problems: ['the source was changed'] }

  const copied = readFileSync(report.session.path, 'utf8')
  // A full source is compacted before it is sent, so it shows its messages only once the client takes it for small.
  writeFileSync(path, readFileSync(path, 'utf8').replace(/"(\w*put_tokens|total_tokens)":\d+/g, '"$1":0'))
  const firstDay = today()
  // One after the other, since each run points the client at a mock of its own.
  const ofSuccessor = await resume(scratch, report.session.id, false)
  const ofSource = await resume(scratch, id, true)
  const [sent, baseline] = [ofSuccessor, ofSource].map((run) => run.main[0]?.messages)
  if (ofSuccessor.compacted) return { report, compared: 0, problems: ['the client compacted the new session'] }
  if (!sent || !baseline) {
    const { stderr, events } = sent ? ofSource : ofSuccessor
    return {
      report,
      compared: 0,
      problems: [`the ${sent ? 'source' : 'new session'} did not resume: ${stderr || events.at(-1)?.result}`],
    }
  }
  const uncompacted = afterReplacement(baseline, transcript)
  const source = exchanges(report.thinking.dropped > 0 ? withoutThinking(uncompacted) : uncompacted)
  const successor = exchanges(sent)
  // Compaction and a broken chain hide rows from the client that a reload brings back.
  const canReachFurther =
    /"(compact_boundary|compacted|isCompacted)"/.test(transcript) ||
    report.warnings.some(({ code }: Row) => code === 'missing-parent')
  const isShort = report.cut.kind === 'whole' && successor.length < source.length
  const problems = [
    ...framing(sent, baseline, copied),
    ...lostEnding(baseline, sent),
    ...staleDate(baseline, sent, [firstDay, today()]),
    ...differences(source, successor, canReachFurther),
    ...(isShort ? ['it is reported as whole, but lacks messages'] : []),
  ]
  return { report, compared: Math.min(source.length, successor.length), problems }
}
