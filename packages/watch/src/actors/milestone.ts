import { readMilestones } from '../milestones.ts'
import { keyOf } from '../terminals/terminal.ts'
import { type Outcome, submitAs, type Visit } from './visit.ts'

/** Sends the pane's command again now that its agent has stopped. */
export async function resendMilestone(visit: Visit): Promise<Outcome | undefined> {
  const { forge, sight } = visit
  const milestone = readMilestones(forge).find(({ pane }) => keyOf(pane) === keyOf(sight.pane))
  if (!milestone || sight.view.state !== 'input') return undefined
  return submitAs(
    visit,
    'milestone',
    milestone.command ?? forge.config['watch.milestone_command_text'],
    'milestone-sent',
  )
}
