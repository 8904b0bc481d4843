import { say } from '@forge/messages'
import { type MilestoneReport, milestones } from '@forge/watch'
import { localTime } from '../output/format.ts'
import { printResult } from '../output/print.ts'
import { table } from '../output/table.ts'

function lines({ milestones: all }: MilestoneReport): string[] {
  const rows = all.map(({ pane, terminal, since, tripped, command }) => [
    pane,
    terminal,
    localTime(since),
    say(tripped ? 'milestone/tripped' : 'toggle/on'),
    command,
  ])
  return all.length > 0
    ? table({ titles: ['pane', 'terminal', 'since', 'state', 'command'] }, rows)
    : [say('milestone/none')]
}

export async function run(
  action: 'on' | 'off' | 'status' | undefined,
  options: { pane?: string; command?: string; config?: string; json?: boolean },
): Promise<void> {
  printResult(await milestones({ ...options, turn: action === 'status' ? undefined : action }), options, lines)
}
