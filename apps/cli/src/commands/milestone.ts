import { type MilestoneReport, milestones } from '@forge/watch'
import { localTime } from '../output/format.ts'
import { printResult } from '../output/print.ts'
import { table } from '../output/table.ts'

function lines({ milestones: all }: MilestoneReport): string[] {
  const columns = ['PANE', 'TERMINAL', 'SINCE', 'STATE', 'COMMAND'].map((title) => ({
    title,
    flexible: title === 'COMMAND',
  }))
  const rows = all.map(({ pane, terminal, since, tripped, command }) => [
    pane,
    terminal,
    localTime(since),
    tripped ? 'killswitch' : 'on',
    command,
  ])
  return all.length > 0 ? table(columns, rows) : ['No pane has a milestone.']
}

export async function run(
  action: 'on' | 'off' | 'status' | undefined,
  options: { pane?: string; command?: string; config?: string; json?: boolean },
): Promise<void> {
  printResult(await milestones({ ...options, turn: action === 'status' ? undefined : action }), options, lines)
}
