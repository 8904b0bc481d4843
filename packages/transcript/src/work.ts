/** Something that a tool call did, as far as the ledger in a packet tells of it. */
export type Action =
  | { kind: 'edit'; path: string }
  /** `outcome` is a few words, such as "exit code 1". */
  | { kind: 'command'; command: string; outcome: string }

/** What a runtime holds beside the words, as far as its transcript shows it. Files are newest first. */
export interface WorkingState {
  /** The condition of a goal that is not met yet. */
  goal: string | undefined
  skills: string[]
  /** The path of the plan's file. */
  plan: string | undefined
  filesRead: string[]
  filesChanged: string[]
  /** Files of instructions that were loaded from folders inside the project. */
  instructions: string[]
  /** Background commands whose end the transcript does not show. */
  shells: { id: string; command: string | undefined; outputPath: string | undefined }[]
  hasSubagents: boolean
}
