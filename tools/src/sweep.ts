// Has the real clients judge a reload of every session in some folders.
import { parseArgs } from 'node:util'
import { clientProblem, judgeReload } from '@forge/testkit'
import { sessionsUnder } from './corpus.ts'

const USAGE = 'npm run sweep -- FOLDER... [--retain 10k,45k,default] [--thinking POLICY] [--only TEXT]'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    retain: { type: 'string', default: '10k,45k,default' },
    thinking: { type: 'string', default: 'auto' },
    only: { type: 'string', default: '' },
  },
})
const problem = clientProblem()
if (problem) throw new Error(`Cannot sweep: ${problem}.`)

const totals = { passed: 0, failed: 0, subagents: 0, messages: 0 }
for (const file of sessionsUnder(positionals, USAGE).filter(({ name }) => name.includes(values.only))) {
  for (const retain of values.retain.split(',')) {
    const flags = ['--thinking', values.thinking, ...(retain === 'default' ? [] : ['--retain', retain])]
    const { report, compared, problems } = await judgeReload(file.read(), flags)
    if (report.error?.code === 'subagent-session') {
      totals.subagents++
      console.log(`refused ${file.name}: a subagent's file`)
      break
    }
    totals[problems.length > 0 ? 'failed' : 'passed']++
    totals.messages += compared
    const outcome = report.error
      ? ''
      : `${report.cut.kind} cut, ${report.keptTokens} tokens, ${compared} messages compared`
    console.log(`${problems.length > 0 ? 'FAILED ' : 'ok     '} ${file.name} at ${retain}: ${outcome}`)
    for (const found of problems) console.log(`  ${found}`)
  }
}
console.log(`${totals.messages} messages compared; ${totals.subagents} subagent files refused`)
console.log(`${totals.passed} passed, ${totals.failed} failed`)
process.exitCode = totals.failed > 0 ? 1 : 0
