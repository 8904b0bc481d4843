import { rmSync } from 'node:fs'
import { clientProblem, handoffText, runClaude, runCodeBuddy, runCodex, Scratch } from '@forge/testkit'
import { expect, test } from 'vitest'
import { says } from './interactive.ts'

const LONG = 'and so on, '.repeat(400)

test.skipIf(clientProblem()).each([
  ['Claude Code', runClaude, (id) => ['--resume', id]],
  ['CodeBuddy', runCodeBuddy, (id) => ['--resume', id]],
  ['Codex', runCodex, (id) => ['resume', id]],
])(
  '%s resumes a lineage that was backed up, wiped, and restored for another user and folder',
  async (_, run, resuming) => {
    const old = new Scratch('shop')
    let args = []
    for (const sentence of ['The key is under the flowerpot.', 'The cat is called Miso.']) {
      await run(old, { args, turns: [sentence], replies: [says(LONG)] })
      const { id } = (await old.forge('status', '--json')).json.session
      await run(old, { args: resuming(id), turns: ['Go on.'], replies: [says(LONG)] })
      const note = old.write('note.md', handoffText(`NOTE ${args.length}`, 'THE SUMMARY'))
      args = resuming((await old.forge('reload', '--retain', '1000', '--inject', note, '--json')).json.session.id)
    }
    await run(old, { args, turns: ['The ladder is in the shed.'], replies: [says('Noted, the shed.')] })
    const { path } = (await old.forge('backup', '--to', new Scratch().cwd, '--json')).json
    rmSync(old.home, { recursive: true })

    const fresh = new Scratch('work/my 店')
    expect(await fresh.forge('restore', path, '--map', `${old.cwd}=${fresh.cwd}`)).toMatchObject({
      code: 0,
      stderr: '',
    })
    const model = run === runCodeBuddy ? ['--model', 'custom-local:mock-model'] : []
    const resumed = async () => {
      const { session, resume, warnings } = (await fresh.forge('continue', '--json')).json
      expect([resume.args, resume.cwd, warnings]).toEqual([[...args, ...model], fresh.cwd, []])
      const { main } = await run(fresh, { args, turns: ['Where is it?'], replies: [says('There.')] })
      expect(JSON.stringify(main[0].messages)).toMatch(
        /THE SUMMARY.*NOTE 2.*ladder is in the shed.*Noted, the shed.*Where is it/s,
      )
      return session
    }
    const session = await resumed()
    expect((await fresh.forge('history', '--json')).json).toMatchObject({
      reloads: [{ note: 'NOTE 0' }, { note: 'NOTE 2' }],
      warnings: [],
    })
    expect((await fresh.forge('handoff', 'list', '--json')).json.versions).toHaveLength(2)
    for (const word of ['flowerpot', 'Miso', 'ladder'])
      expect((await fresh.forge('recall', word, '--json')).json).toMatchObject({
        hits: [{ role: 'user' }],
        warnings: [],
      })

    // The runtime's own clean-up.
    rmSync(session.path)
    await resumed()
  },
)
