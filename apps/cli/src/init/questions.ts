import { confirm, isCancel, multiselect, select, text } from '@clack/prompts'
import { ForgeError } from '@forge/core'
import type { SetupSummary } from '@forge/core/apps'
import { allowRecall, type Preset } from '@forge/setup'

/** What is left out stays as it is. */
export interface Choices {
  runtimes: string[]
  preset?: Preset
  autopilot?: boolean
  allowRecall?: boolean
  redLines: string[]
}

function nothingChanged(): ForgeError {
  return new ForgeError('cancelled', 'Nothing was changed.')
}

async function answerTo<T>(question: Promise<T>): Promise<Exclude<T, symbol>> {
  const answer = await question
  if (isCancel(answer)) throw nothingChanged()
  return answer as Exclude<T, symbol>
}

async function askRedLines(): Promise<string[]> {
  const lines: string[] = []
  for (;;) {
    const message =
      lines.length > 0
        ? 'Another? Enter alone goes on.'
        : 'A red line: a standing rule that every new session is given. Enter alone skips this.'
    const line = (
      await answerTo(
        text({ message, placeholder: lines.length > 0 ? '' : 'Never push without asking.', defaultValue: '' }),
      )
    ).trim()
    if (!line) return lines
    lines.push(line)
  }
}

/** Nothing when the present one is kept, which must not undo how it has been tuned. */
async function askPreset(current: Preset): Promise<Preset | undefined> {
  const chosen = await answerTo(
    select<Preset>({
      message: 'What are your conversations mostly?',
      initialValue: current,
      options: [
        { value: 'coding', label: 'Coding', hint: 'the defaults' },
        { value: 'companion', label: 'A companion', hint: 'a longer summary, no expiry, cheaper messages' },
      ],
    }),
  )
  return chosen === current ? undefined : chosen
}

/** Not asked where no runtime has such rules, or where they are there already. */
async function askAllowRecall(runtimes: string[]): Promise<boolean> {
  const edits = await Promise.all(runtimes.map((runtime) => allowRecall({ runtime, dryRun: true })))
  const message = "Let the agent use Forge's read-only recall tools without asking? Alone at night, it cannot ask."
  return edits.some((edit) => edit?.changed) && answerTo(confirm({ message }))
}

/** Asks what the flags have left open. */
export async function ask(
  given: Choices,
  { runtimes: found, autopilot: isOn }: SetupSummary,
  current: Preset,
): Promise<Choices> {
  const options = found.map(({ name, label }) => ({ value: name, label }))
  const runtimes =
    found.length > 1
      ? await answerTo(multiselect({ message: 'Set Forge up for', options, initialValues: given.runtimes }))
      : given.runtimes
  const preset = given.preset ?? (await askPreset(current))
  const canSwitch = found.some(({ name, canSwitch }) => canSwitch && runtimes.includes(name))
  const message =
    'Turn autopilot on everywhere? A full Claude Code session is then reloaded in place of its compaction.'
  const autopilot = given.autopilot ?? (canSwitch && !isOn ? await answerTo(confirm({ message })) : undefined)
  const allowRecall = given.allowRecall ?? (await askAllowRecall(runtimes))
  return {
    runtimes,
    preset,
    autopilot,
    allowRecall,
    redLines: given.redLines.length > 0 ? given.redLines : await askRedLines(),
  }
}

export async function askToGoOn(): Promise<void> {
  if (!(await answerTo(confirm({ message: 'Make these changes?' })))) throw nothingChanged()
}
