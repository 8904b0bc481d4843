// scripts/pack-and-install.mjs has made the installs that these tests use.
import { lstatSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { Scratch, session, turns } from '@forge/testkit'
import { expect, test } from 'vitest'

const installed = process.env.FORGE_INSTALLED
const tool = (path) => resolve('node_modules', path)

test.each(['from-tarball', 'from-git'])('the commands work as installed %s', async (name) => {
  const scratch = new Scratch()
  const bin = (command) => join(installed, name, 'bin', command)
  const { id } = scratch.place(session(turns(2, 1)))
  expect(await scratch.run([bin('forge'), 'demo'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('<forge-handoff>'),
  })
  expect((await scratch.run([bin('forge-reload'), '--no-handoff', '--json'])).json.source.id).toBe(id)

  await scratch.run([bin('forge'), 'install', 'claude'])
  const { hooks, extraKnownMarketplaces } = JSON.parse(readFileSync(join(scratch.claudeHome, 'settings.json'), 'utf8'))
  scratch.write('.forge/red-lines.md', 'RULE')
  const compacted = {
    hook_event_name: 'SessionStart',
    source: 'compact',
    session_id: id,
    transcript_path: id,
    cwd: scratch.cwd,
  }
  for (const command of [
    ['sh', '-c', hooks.Stop[0].hooks[0].command],
    [bin('forge-hook'), 'claude'],
  ]) {
    expect((await scratch.run(command, { input: JSON.stringify(compacted) })).stdout).toContain('RULE')
  }

  const folder = join(installed, name, 'lib', 'node_modules', 'forge-reload')
  expect(extraKnownMarketplaces.forge.source.path).toBe(folder)
  expect(readdirSync(join(folder, 'apps/plugin'), { recursive: true })).toContain(join('src', 'register.ts'))
  expect(lstatSync(folder).isDirectory()).toBe(true)
  expect(readdirSync(folder)).not.toContain('node_modules')
})

test('no install fetched a test client', () => {
  const index = join(installed, 'home', '.local', 'share', 'pnpm', 'store', 'v10', 'index')
  const fetched = readdirSync(index, { recursive: true })
  expect(fetched.some((name) => name.includes('commander'))).toBe(true)
  expect(fetched.filter((name) => /claude|codex|tencent/.test(name))).toEqual([])
})

test('the library installs alone, type-checks and runs', async () => {
  const scratch = new Scratch()
  const library = join(installed, 'library')
  expect(readdirSync(join(library, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['@forge'])
  expect(readdirSync(join(library, 'node_modules', '@forge'))).toEqual(['core'])
  const dist = join(library, 'node_modules/@forge/core/dist')
  for (const name of readdirSync(dist).filter((file) => file.endsWith('.d.ts'))) {
    expect(readFileSync(join(dist, name), 'utf8'), name).not.toMatch(/^(import|export) .*['"](?!\.\/).*['"];$/m)
  }

  writeFileSync(
    join(library, 'use.ts'),
    `import { estimateTokens, history, planReload, reload, status } from '@forge/core'
    // @ts-expect-error: the types are real ones, and not any
    const wrong = () => reload({ thinking: 'some' })
    const plan = await planReload({ retain: '45k' })
    const { session } = await reload({ noHandoff: true })
    const { reloads } = await history({ session: session.id })
    console.log(plan.retain, reloads.length, (await status()).reloads, estimateTokens('word'))`,
  )
  const flags = ['--strict', '--module', 'nodenext', '--target', 'es2022']
  expect(
    await scratch.run([process.execPath, tool('typescript/bin/tsc'), ...flags, 'use.ts'], { cwd: library }),
  ).toMatchObject({ code: 0, stdout: '' })
  scratch.place(session(turns(2, 1)))
  expect(await scratch.run([process.execPath, join(library, 'use.js')])).toMatchObject({
    stdout: '45000 1 1 2\n',
    stderr: '',
  })

  const lint = await scratch.run([
    process.execPath,
    tool('publint/src/cli.js'),
    '--strict',
    '--pack=false',
    join(library, 'node_modules/@forge/core'),
  ])
  expect(lint.code, lint.stdout).toBe(0)
})
