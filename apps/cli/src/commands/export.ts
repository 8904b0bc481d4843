import { type ExportRequest, exportConversation } from '@forge/core'
import { say, shortId } from '@forge/messages'
import { plain, printResult } from '../output/print.ts'

export async function run(session: string | undefined, options: ExportRequest & { json?: boolean }): Promise<void> {
  printResult(await exportConversation({ ...options, session }), options, (report) => [
    plain(say('export/written', { ...report, lineage: shortId(report.lineage) })),
  ])
}
