import { reloadWithoutMod } from '@forge/core/mod'
import { readInput } from '@forge/launch'
import { plain, printLines } from '../output/print.ts'

async function outcome(): Promise<string> {
  try {
    const { transcript_path: session, command_args: words } = JSON.parse(await readInput())
    const { line, warnings } = await reloadWithoutMod({ session, words })
    const remarks = warnings.map(({ message }) => message)
    return [`Forge has made the new session. To go on in it, type: ${line}`, ...remarks].join('\n')
  } catch (error) {
    return `Forge did not reload. ${error instanceof Error ? error.message : error}`
  }
}

/** The plugin's hook for `/forge:reload` where no mod has answered it. Blocking the command spares a model turn. */
export async function run(): Promise<void> {
  printLines([JSON.stringify({ decision: 'block', reason: plain(await outcome()) })])
}
