import { archive, syncArchive, verifyArchive } from '@forge/core'
import { finishInBackground } from '@forge/core/apps'
import { forgeError, say } from '@forge/messages'
import { prunedLines, spaceLines, verificationLines } from '../output/archive-report.ts'
import { printResult } from '../output/print.ts'
import { SCRIPTS } from '../package-files.ts'

interface Options {
  olderThan?: string
  dryRun?: boolean
  mend?: boolean
  backup?: string
  pending?: boolean
  json?: boolean
}

const ACTION_OF = { mend: 'verify', backup: 'verify', pending: 'sync' } as const

export async function run(action: 'prune' | 'verify' | 'sync' | undefined, options: Options): Promise<void> {
  const { olderThan, dryRun, mend, backup } = options
  if ((action === 'prune') !== (olderThan !== undefined)) throw forgeError('bad-argument/prune')
  for (const [option, its] of Object.entries(ACTION_OF))
    if (option in options && action !== its) throw forgeError('bad-argument/archive-option', { option, action: its })
  if (dryRun && (action === 'sync' || mend))
    throw forgeError('bad-argument/archive-option', { option: 'dry-run', action: 'prune' })

  if (action === 'sync')
    return printResult(await syncArchive({ pendingOnly: options.pending }), options, (report) => [
      say('archive/synced', report),
    ])
  if (action === 'verify') {
    const verification = await verifyArchive({ mend, backup })
    if (!verification.ok) process.exitCode = 1
    return printResult(verification, options, () => verificationLines(verification, mend))
  }
  const report = await archive({ pruneOlderThan: olderThan, dryRun })
  if (!dryRun) finishInBackground({}, SCRIPTS.cli)
  printResult(report, options, () => (action ? prunedLines(report, dryRun) : spaceLines(report)))
}
