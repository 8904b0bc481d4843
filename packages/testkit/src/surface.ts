// What a program can rely on in a built Forge, as a list of plain facts. A later release must still have every one.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { call, handoffText, prompt, reply, session, step, turns } from './builders.ts'
import { Scratch } from './scratch.ts'
import { standIn } from './stand-ins/program.ts'
import type { Row } from './transcript.ts'

type Run = (...args: string[]) => ReturnType<Scratch['run']>

/** In this order, so that each finds something to report. */
const JSON_COMMANDS = [
  'init --yes --runtime claude --dry-run',
  'install claude --no-plugin',
  'doctor',
  'config',
  'reload --dry-run --retain 500',
  'reload --inject handoff.md --retain 500',
  'status',
  'statusline',
  'sessions',
  'continue --dry-run',
  'history',
  'handoff show',
  'handoff list',
  'handoff request',
  'red-lines',
  'recall question',
  'timeline --out diary.html',
  'archive',
  'backup',
  'autopilot on',
  'watch on',
  'watch --once',
  'daemon status',
  'milestone status',
  'cron setup 2h',
  'cron status',
  'uninstall claude',
  'status no-such-session',
]

function sectionOf(help: string, heading: RegExp): string[] {
  const sections = help.split(/\n\n/).filter((section) => heading.test(section))
  return sections.flatMap((section) => section.match(/^ {2}\S+(?: \S+)*/gm) ?? []).map((line) => line.trim())
}

async function commandsUnder(path: string[], run: Run): Promise<string[]> {
  const { stdout: help } = await run(...path, '--help')
  const name = ['forge', ...path].join(' ')
  const facts = [
    `command: ${name}`,
    ...sectionOf(help, /^Arguments:/).map((_, index) => `argument: ${name} #${index + 1}`),
    ...sectionOf(help, /^Options:/).flatMap(
      (option) =>
        option
          .match(/--?[\w-]+/g)
          ?.filter((flag) => option.split(/[ ,]/).includes(flag))
          .map((flag) => `flag: ${name} ${flag}`) ?? [],
    ),
  ]
  const children = sectionOf(help, /^(?!Options|Arguments|Examples|Usage)[\w ]+:\n/).map(
    (line) => line.split(' ')[0] ?? '',
  )
  for (const child of children.filter((word) => word !== 'help'))
    facts.push(...(await commandsUnder([...path, child], run)))
  return facts
}

/** The path of every field, with its type unless it is null here. */
function fieldsOf(value: unknown, path: string): string[] {
  if (Array.isArray(value)) return [`${path} list`, ...value.flatMap((item) => fieldsOf(item, `${path}[]`))]
  if (value === null || typeof value !== 'object') return value === null ? [path] : [path, `${path} ${typeof value}`]
  return [path, ...Object.entries(value).flatMap(([key, item]) => fieldsOf(item, `${path}.${key}`))]
}

async function jsonFields(scratch: Scratch, run: Run): Promise<string[]> {
  scratch.place(session(turns(3, 500), prompt('go'), step(call('ls')), reply('done')))
  scratch.write('handoff.md', handoffText('NOTE', 'SUMMARY'))
  scratch.write('.forge/red-lines.md', 'RULE')
  standIn(
    scratch,
    'crontab',
    'if [ "$1" = -l ]; then cat "$HOME/crontab" 2>/dev/null || true; else cat > "$HOME/crontab"; fi',
  )
  standIn(scratch, 'claude', 'echo 2.1.358')
  const facts: string[] = []
  for (const command of JSON_COMMANDS) {
    const { json, code } = await run(...command.split(' '), '--json')
    facts.push(`exit: forge ${command} ${code}`, ...fieldsOf(json, `json: forge ${command} $`))
    if (command === 'config') facts.push(...json.settings.map(({ key }: { key: string }) => `setting: ${key}`))
  }
  return facts
}

async function routeFields(scratch: Scratch, cli: string): Promise<string[]> {
  const server = spawn(process.execPath, [cli, 'timeline', '--no-open', '--json'], scratch.at)
  try {
    const { url } = JSON.parse(`${await once(server.stdout, 'data')}`)
    const get = async (route: string, query = ''): Promise<Row> =>
      (await fetch(`${url}${route}?${query}`)).json() as Promise<Row>
    const overview = await get('overview')
    const lineage = `lineage=${overview.chosen}`
    const recall = await get('recall', `${lineage}&query=question`)
    const answers = {
      overview,
      recall,
      timeline: await get('timeline', lineage),
      pulse: await get('pulse', lineage),
      turn: await get('turn', `ref=${recall.hits[0].ref}`),
    }
    return Object.entries(answers).flatMap(([route, answer]) => fieldsOf(answer, `route: ${route} $`))
  } finally {
    server.kill()
  }
}

/** The source of every package, without this one. */
export function sourceOf(root: string): string {
  const folders = ['packages', 'apps'].flatMap((group) =>
    readdirSync(join(root, group)).flatMap((name) => (name === 'testkit' ? [] : join(root, group, name, 'src'))),
  )
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  )
  return files
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n')
}

/** `root` is a checkout that has been built. */
export async function surfaceOf(root: string): Promise<string[]> {
  const scratch = new Scratch()
  const cli = join(root, 'apps/cli/dist/forge.cjs')
  const run: Run = (...args) => scratch.run([process.execPath, cli, ...args])
  const exportsOf = async (entry: string): Promise<string[]> =>
    Object.keys(await import(pathToFileURL(join(root, `packages/core/dist/${entry}.js`)).href)).map(
      (name) => `export: ${entry} ${name}`,
    )
  const facts = [
    await commandsUnder([], run),
    await jsonFields(scratch, run),
    await exportsOf('index'),
    await exportsOf('gate'),
    await routeFields(scratch, cli),
  ]
  return [...new Set(facts.flat())].sort()
}
