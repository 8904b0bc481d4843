import { readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Forge } from '@forge/core/watch'
import { codexAnswerArguments } from '@forge/runtimes'
import { SCHEMA } from './answer.ts'
import type { Launch } from './launch.ts'

export async function askCodex(forge: Forge, prompt: string, folder: string, launch: Launch): Promise<string> {
  const program = forge.config['watch.codex_binary']
  const version = /\d+\.\d+\.\d+/.exec(await launch({ program, args: ['--version'] }, ''))?.[0] ?? '0'
  const [schema, answer] = [join(folder, 'schema.json'), join(folder, 'answer.json')]
  writeFileSync(schema, JSON.stringify(SCHEMA))
  writeFileSync(answer, '')
  const home = dirname(forge.runtimeNamed('codex').root)
  await launch({ program, args: codexAnswerArguments({ home, version, folder, schema, answer }) }, prompt)
  return readFileSync(answer, 'utf8')
}
