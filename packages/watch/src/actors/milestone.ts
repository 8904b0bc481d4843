import { readMilestones } from '../milestones.ts'
import { keyOf } from '../terminals/terminal.ts'
import { type ActorContext, type Outcome, submitAs } from './actor-context.ts'

/** Sends the pane's command again now that its agent has stopped. */
export async function resendMilestone(context: ActorContext): Promise<Outcome | undefined> {
  const { forge, snapshot } = context
  const milestone = readMilestones(forge).find(({ pane }) => keyOf(pane) === keyOf(snapshot.pane))
  if (!milestone || snapshot.view.state !== 'input') return undefined
  const command = milestone.command ?? forge.config['watch.milestone_command_text']
  return submitAs(context, 'milestone', command, 'milestone-sent')
}
