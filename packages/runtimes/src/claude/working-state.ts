// After a compaction the client attaches its working state again from memory. A new session has only the transcript to
// go by, so the same attachments are rebuilt from the rows since the last compaction.
import { basename } from 'node:path'
import { isRecord, type JsonObject, parseObject, stringOf } from '@forge/system'
import type { Line, LineFile, WorkingState } from '@forge/transcript'
import { objectAt } from '../records.ts'
import { asOriginal, isCopy } from './in-place.ts'
import { answersOf, attachmentType, blocksOf, textsOf } from './record.ts'

/** A word that each kind of row holds, and how many of the latest are read. */
const WORDS = {
  'goal_status"': 5,
  'planFilePath"': 1,
  'invoked_skills"': 1,
  'Base directory for this skill': 50,
  'sourceToolUseID"': 50,
  'commandName"': 50,
  'nested_memory"': 100,
  'filePath"': 60,
  'compact_file_reference"': 60,
  'backgroundTaskId"': 100,
  'task_status"': 100,
}

/**
 * Searched for only if a shell was started. More rows are read for its end, so that none is wrongly taken for running.
 */
const SHELL_WORDS = { 'run_in_background"': 100, '<task-id>': 1000, 'task_id"': 1000 }

/** Something that the client loaded, and the id of the row that put it before the model. */
interface Loaded {
  rowId: string
  value: JsonObject
}

/** A call's id, and where in the file the call or its result lies. */
type Call = { id: unknown; offset: number }

/** Reads rows newest first, and keeps the latest state of each thing. */
export class WorkingStateReader {
  goal: JsonObject | undefined
  planPath: string | undefined
  readonly skills = new Map<string, Loaded>()
  readonly instructions = new Map<string, Loaded>()
  /** By path, the row that last read or changed each. */
  readonly files = new Map<string, string>()
  private readonly changed = new Set<string>()
  private readonly shells = new Map<string, { call?: Call; command?: string; outputPath?: string }>()
  private readonly ended = new Set<string>()
  /** Last first. */
  private readonly commands: (Call & { command: string })[] = []
  /** Skill texts that wait for their name, which is in the result before them. */
  private readonly unnamed = new Map<unknown, { rowId: string; content: string }>()

  constructor(file: LineFile, floor: number) {
    this.read(file.linesHoldingAny(WORDS, floor))
    if (this.shells.size > 0) this.read(file.linesHoldingAny(SHELL_WORDS, floor))
  }

  private read(lines: Iterable<Line>): void {
    for (const { text, offset } of lines) {
      const stored = parseObject(text) ?? {}
      const record = asOriginal(stored)
      // A goal that is still active is written anew after the copies.
      if (record.isSidechain || (isCopy(stored) && attachmentType(record) === 'goal_status')) continue
      if (record.type === 'attachment') this.addAttachment(objectAt(record, 'attachment'), `${record.uuid}`)
      else if (record.type === 'assistant') this.addCalls(record, offset)
      else if (record.type === 'user') this.addUserRow(record, `${record.uuid}`, offset)
    }
  }

  get activeGoal(): string | undefined {
    return this.goal?.met === false && !this.goal.failed ? stringOf(this.goal.condition) : undefined
  }

  outline(): Omit<WorkingState, 'hasSubagents'> {
    const running = [...this.shells].filter(([id]) => !this.ended.has(id)).reverse()
    return {
      goal: this.activeGoal,
      skills: [...this.skills.keys()],
      plan: this.planPath,
      filesRead: [...this.files.keys()].filter((path) => !this.changed.has(path) && path !== this.planPath),
      filesChanged: [...this.changed].filter((path) => path !== this.planPath),
      instructions: [...this.instructions.keys()],
      shells: running.map(([id, { call, command, outputPath }]) => {
        return { id, command: command ?? (call && this.commandOf(call)), outputPath }
      }),
    }
  }

  /** The last command with the call's id before its result, since a proxy may repeat an id. */
  private commandOf(result: Call): string | undefined {
    return this.commands.find(({ id, offset }) => id === result.id && offset < result.offset)?.command
  }

  private addAttachment(attachment: JsonObject, rowId: string): void {
    const { type, skills, path, filename, prompt } = attachment
    this.planPath ??= stringOf(attachment.planFilePath)
    if (type === 'goal_status') this.goal ??= attachment
    if (type === 'nested_memory') keepFirst(this.instructions, path, { rowId, value: attachment })
    if (type === 'compact_file_reference') keepFirst(this.files, filename, rowId)
    if (type === 'queued_command') this.addNotification(stringOf(prompt) ?? '')
    if (type === 'task_status') this.addTask(attachment)
    if (type !== 'invoked_skills') return
    for (const value of [skills].flat().filter(isRecord)) keepFirst(this.skills, value.name, { rowId, value })
  }

  private addTask({ taskId, taskType, status, description, outputFilePath }: JsonObject): void {
    if (status !== 'running') this.ended.add(`${taskId}`)
    else if (taskType === 'local_bash')
      keepFirst(this.shells, taskId, { command: stringOf(description), outputPath: stringOf(outputFilePath) })
  }

  private addNotification(text: string): void {
    if (!text.startsWith('<task-notification>') || !text.includes('<status>')) return
    for (const [, id = ''] of text.matchAll(/<task-id>(.*?)</g)) this.ended.add(id)
  }

  private addCalls(record: JsonObject, offset: number): void {
    for (const block of blocksOf(record)) {
      const { command, task_id: taskId } = objectAt(block, 'input')
      if (typeof command === 'string') this.commands.push({ id: block.id, offset, command })
      if (block.name === 'TaskStop') this.ended.add(`${taskId}`)
    }
  }

  private addUserRow(record: JsonObject, rowId: string, offset: number): void {
    const [text = ''] = textsOf(record)
    const result = objectAt(record, 'toolUseResult')
    const [callId] = answersOf(record)
    const folder = record.isMeta ? /^Base directory for this skill: (.+)/.exec(text)?.[1] : undefined
    const unnamed = this.unnamed.get(callId)
    if (record.isMeta && record.sourceToolUseID) this.unnamed.set(record.sourceToolUseID, { rowId, content: text })
    else if (folder) this.addSkill(basename(folder), { rowId, content: text })
    else if (unnamed && typeof result.commandName === 'string') this.addSkill(result.commandName, unnamed)

    this.addNotification(text)
    keepFirst(this.shells, result.backgroundTaskId, {
      call: { id: callId, offset },
      outputPath: stringOf(result.backgroundOutputPath),
    })
    keepFirst(this.files, result.filePath ?? objectAt(result, 'file').filePath, rowId)
    if (typeof result.filePath === 'string' && result.structuredPatch) this.changed.add(result.filePath)
  }

  private addSkill(name: string, { rowId, content }: { rowId: string; content: string }): void {
    keepFirst(this.skills, name, { rowId, value: { name, path: name, content } })
  }
}

function keepFirst<T>(map: Map<string, T>, key: unknown, value: T): void {
  if (typeof key === 'string' && !map.has(key)) map.set(key, value)
}
