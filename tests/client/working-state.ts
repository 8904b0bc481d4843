// An agent that builds up every kind of working state, for the tests that see what a reload keeps of it.
import { join } from 'node:path'
import { Scratch, textOf } from '@forge/testkit'
import { says, tool } from './interactive.ts'
import { shell } from './piloted.ts'

/** A project with a skill and nested instructions, whose user has a hook that approves plans. */
export function workingProject() {
  const scratch = new Scratch('my 项目')
  scratch.write('.claude/skills/deploy/SKILL.md', '---\nname: deploy\ndescription: Deploys.\n---\nTHE SKILL TEXT')
  scratch.write('sub/CLAUDE.md', 'THE NESTED RULE')
  scratch.write('sub/read.txt', 'as it was read\n')
  const approve = `echo '{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"allow","updatedInput":{}}}}'`
  const hooks = { PermissionRequest: [{ matcher: 'ExitPlanMode', hooks: [{ type: 'command', command: approve }] }] }
  scratch.write('.claude/settings.local.json', JSON.stringify({ hooks }))
  return scratch
}

const step = (...calls) => ({ content: calls, context: 20_000 })

/** The replies that make a plan, load the skill, read a file and write one. */
export function groundwork(scratch) {
  const planFile = (request) => /\/[^\s"]*plans\/[^\s"]*\.md/.exec(textOf(request))[0]
  return [
    step(tool('EnterPlanMode', {})),
    (request) => step(tool('Write', { file_path: planFile(request), content: 'THE PLAN TEXT' })),
    step(tool('ExitPlanMode', {})),
    step(tool('Skill', { skill: 'deploy' })),
    step(tool('Read', { file_path: join(scratch.cwd, 'sub/read.txt') })),
    step(tool('Write', { file_path: join(scratch.cwd, 'made.txt'), content: 'made' })),
  ]
}

/** Steps large enough for a small retain to cut all that came before them. */
export function filler(name, count = 3) {
  return Array.from({ length: count }, (_, index) => shell(`echo ${name} ${index} ${'word '.repeat(600)}`))
}

export const isGoalCheck = (request) => !request.body.tools?.length
export const isOfSubagent = ({ messages }) => textOf({ messages: messages.slice(0, 1) }).includes('THE SUBTASK')

/** Scripts the conversation. The goal counts as met once all of `work` is done. A step may ask to be repeated. */
export function agentDoing(work) {
  const queue = [...work]
  const seen = { steps: [], goalChecks: [], ofSubagent: [] }
  const reply = (request) => {
    if (isGoalCheck(request)) {
      seen.goalChecks.push(request)
      return says(JSON.stringify({ ok: queue.length === 0, reason: 'THE GOAL IS NOT MET' }))
    }
    if (isOfSubagent(request)) return says(`finding ${seen.ofSubagent.push(request)}`)
    seen.steps.push(request)
    const next = queue.shift() ?? says('ok', 20_000)
    return typeof next === 'function' ? next(request, () => queue.unshift(next)) : next
  }
  return { ...seen, replies: Array(200).fill(reply) }
}
