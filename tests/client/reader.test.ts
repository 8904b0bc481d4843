import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { editHandoff, reload, status } from '@forge/core'
import { browserProblem, call, handoffText, prompt, reply, Scratch, session, step } from '@forge/testkit'
import { describe, expect, test } from 'vitest'
import { serve, served, useBrowser } from './browsing.ts'

const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true }
const MARKS = 'Open __init__.py, take 2*w*h, and C:\\new\\*\n\n[a]: b\n\n```\nan open fence'

const exchanges = (from, to) =>
  Array.from({ length: to - from }, (_, index) => [
    prompt(`say${from + index} pebble`),
    reply(`said${from + index}`),
  ]).flat()

async function reloaded(scratch, { id }, note, summary = 'Summary.', more = {}) {
  const inject = scratch.write('handoff.md', handoffText(note, summary))
  return (await reload({ ...scratch.at, session: id, inject, retain: 300, ...more })).session
}

/** Three sessions of a hundred turns. */
async function conversation(scratch = new Scratch()) {
  const sessions = [scratch.place(session(exchanges(0, 100)))]
  for (const from of [100, 200]) {
    sessions.push(await reloaded(scratch, sessions.at(-1), `Note ${from}`))
    scratch.append(sessions.at(-1).path, exchanges(from, from + 100))
  }
  return { scratch, sessions }
}

const topOf = async (locator) => Math.round((await locator.boundingBox()).y)

async function expectAt(locator, top) {
  await expect.poll(async () => Math.abs((await topOf(locator)) - top), { timeout: 10_000 }).toBeLessThan(3)
}

/** Scrolls as a person would until an element is near the window's top, and gives its place once the address has it. */
async function scrollTo(page, locator) {
  await page.mouse.move(700, 400)
  await page.mouse.wheel(0, (await topOf(locator)) - 200)
  await expectAt(locator, 200)
  await page.waitForFunction(() => {
    const address = new URLSearchParams(location.hash.split('?')[1])
    return Math.abs(document.getElementById(address.get('at'))?.getBoundingClientRect().top - address.get('top')) < 1
  })
  return topOf(locator)
}

describe.skipIf(browserProblem())('in Chromium', () => {
  const visit = useBrowser()

  test('the reader scrolls through the whole conversation, each message once and with its reloads marked', async () => {
    const { scratch, sessions } = await conversation()
    rmSync(sessions[0].path)
    const { page, texts, isUnharmed } = await visit(await serve(scratch))
    await page.getByText('Read the conversation').click()
    await expect.poll(() => topOf(page.getByText('said299'))).toBeLessThan(720)
    const isAtStart = async () => {
      await page.mouse.wheel(0, -100_000)
      return page.getByText('said0', { exact: true }).count()
    }
    await expect.poll(isAtStart, { timeout: 30_000 }).toBe(1)
    const all = Array.from({ length: 300 }, (_, number) => [`say${number} pebble`, `said${number}`]).flat()
    expect(await texts('.verbatim, .reload-mark .prose p')).toEqual([
      ...all.slice(0, 200),
      'Note 100',
      ...all.slice(200, 400),
      'Note 200',
      ...all.slice(400),
    ])
    await isUnharmed()
  })

  test('a hit opens in its place, which holds while pages are added, after a reload, and Back returns to the search', async () => {
    const { scratch } = await conversation()
    const { page, texts, search } = await visit(await serve(scratch))
    await page.locator('#living').waitFor()
    await search('said150')
    await page.getByText('Open in its place').click()
    expect(await texts('.found .verbatim')).toEqual(['said150'])
    await expectAt(page.locator('.found mark'), 160)

    const earlier = page.getByText('said132')
    const top = await scrollTo(page, earlier)
    await page.getByText('said115').waitFor()
    await expectAt(earlier, top)
    await page.reload()
    await expectAt(earlier, top)
    await page.goBack()
    expect([await texts('.hit mark'), await page.getByRole('searchbox').inputValue()]).toEqual([['said150'], 'said150'])
  })

  test('a hit deep in a long message, or in a summary, opens with its word in sight', async () => {
    const scratch = new Scratch()
    const source = scratch.place(session(prompt('go'), reply(`${'a line\n'.repeat(300)}walrus`), exchanges(0, 30)))
    scratch.append((await reloaded(scratch, source, 'note', 'We saw a narwhal.')).path, exchanges(30, 60))
    const { page, search } = await visit(await serve(scratch))
    for (const word of ['walrus', 'narwhal']) {
      await page.getByRole('searchbox').waitFor()
      await search(word)
      await page.getByText('Open in its place').click()
      await expectAt(page.locator('.found mark', { hasText: word }), 160)
    }
  })

  test('the reader takes in what is said meanwhile, follows j, and returns from the search box', async () => {
    const { scratch, sessions } = await conversation()
    const { page } = await visit(await serve(scratch))
    await page.getByText('Read the conversation').click()
    await page.getByText('That is the latest').waitFor()
    scratch.append(sessions[2].path, exchanges(300, 301))
    await page.getByText('said300').waitFor()
    const message = page.getByText('said292')
    const top = await scrollTo(page, message)
    await page.keyboard.press('/')
    await page.keyboard.press('Escape')
    await expectAt(message, top)
    await page.keyboard.press('j')
    await page.locator('.said:focus').waitFor()
  })

  test('"Read in full" gives the text word for word, and "Read on" keeps the place', async () => {
    const scratch = new Scratch()
    const long = `needle ${MARKS}\n${Array.from({ length: 9000 }, (_, line) => `line ${line} **x**`).join('\n')}`
    scratch.place(session(prompt(MARKS), step(call('ls')), reply(long)))
    const { page, texts, search } = await visit(await serve(scratch))
    await page.locator('#living').waitFor()
    await search('needle')
    await page.getByText('Read in full').click()
    const readOn = page.getByText('Read on')
    await readOn.waitFor()
    while ((await readOn.count()) > 0) {
      await readOn.scrollIntoViewIfNeeded()
      const [before, [{ length }]] = [await page.evaluate('scrollY'), await texts('.assistant .verbatim')]
      await readOn.click()
      await expect.poll(async () => (await texts('.assistant .verbatim'))[0].length).toBeGreaterThan(length)
      expect(await page.evaluate('scrollY')).toBe(before)
    }
    await page.getByText('Read what came before').click()
    await expect.poll(() => texts('.turn .verbatim')).toEqual([MARKS, long])
  })

  test('another lineage, a search in it and the place scrolled to come back after Back and a reload', async () => {
    const scratch = new Scratch()
    const other = scratch.place(session(exchanges(0, 40), prompt('OTHER'), reply('ok')), { cwd: scratch.home })
    await reloaded(scratch, other, 'other note')
    await reloaded(scratch, scratch.place(session(prompt('HERE'), reply('ok'))), 'own note')
    const { page, search } = await visit(await serve(scratch))
    await page.getByRole('link', { name: /OTHER/ }).click()
    await page.getByText('other note').waitFor()
    await search('pebble')
    const hit = page.locator('.hit').nth(20)
    await page.locator('.hit').first().getByText('Read in full').click()
    await page.locator('.turn .verbatim').first().waitFor()
    const top = await scrollTo(page, hit)
    await page.reload()
    await page.locator('.turn .verbatim').first().waitFor()
    await expectAt(hit, top)

    await page.getByRole('link', { name: /HERE/ }).click()
    await page.getByText('own note').waitFor()
    await page.goBack()
    await page.locator('.turn .verbatim').first().waitFor()
    await expectAt(hit, top)
  })

  test('a source that goes on after its reload brings the warning that the command gives', async () => {
    const scratch = new Scratch()
    const source = scratch.place(session(exchanges(0, 2)))
    await reloaded(scratch, source, 'note')
    const { page, texts } = await visit(await serve(scratch))
    await page.locator('#living').waitFor()
    scratch.append(source.path, exchanges(2, 3))
    expect(await texts('.notice')).toEqual([(await scratch.forge('continue', '--json')).json.warnings[0].message])
  })

  test('a session that began from a handoff is shown as such, and not as deleted', async () => {
    const scratch = new Scratch()
    scratch.place(session(exchanges(0, 2)))
    await editHandoff({ ...scratch.at, edit: () => handoffText('note', 'summary') })
    const payload = {
      hook_event_name: 'SessionStart',
      source: 'startup',
      session_id: 'new',
      transcript_path: join(scratch.sessionsFolder(), 'new.jsonl'),
      cwd: scratch.cwd,
    }
    await scratch.run([process.execPath, Scratch.hook, 'claude'], { input: JSON.stringify(payload) })
    const { texts } = await visit(await serve(scratch))
    expect([(await texts('.entry'))[0], (await texts('#living'))[0]]).toEqual([
      expect.stringMatching(/^(?!.*deleted).*began from the handoff/s),
      expect.stringContaining('has begun from the handoff'),
    ])
  })

  test("forks are counted apart, so that the count is the command's, and a moved line is among the changes", async () => {
    const scratch = new Scratch()
    const first = scratch.place(session(exchanges(0, 2)))
    await reloaded(scratch, first, 'fork')
    const second = await reloaded(
      scratch,
      first,
      'one',
      '# Open\n- Fix the roof.\n- Call Wren.\n# Done\n- Paint.\n- Sand.',
      { force: true },
    )
    await reloaded(scratch, second, 'two', '# Open\n- Call Wren.\n# Done\n- Paint.\n- Sand.\n- Fix the roof.')
    const { texts } = await visit(await serve(scratch))
    expect([(await status(scratch.at)).reloads, await texts('#living .facts span')]).toEqual([
      2,
      expect.arrayContaining(['2 reloads', '1 more on a fork']),
    ])
    expect(await texts('.entry:first-of-type .change .moved')).toEqual(['Fix the roof.'])
  })

  test('a search that meets damage shows its warning', async () => {
    const { scratch, sessions } = await conversation()
    for (const path of [
      sessions[0].path,
      join(scratch.forgeHome, 'archive', sessions[0].id, `${sessions[0].id}.jsonl`),
    ])
      rmSync(path)
    const { page, texts, search } = await visit(await serve(scratch))
    await page.locator('#living').waitFor()
    await search('pebble')
    expect(await texts('.recall .notice')).toEqual([expect.stringContaining('1 of the 3 sessions')])
  })

  test('an export after a one-off run is of the long lineage; its Chinese table is readable on a phone, and its search finds a phrase', async () => {
    const scratch = new Scratch()
    const table = `| ${'很长的标题 | '.repeat(6)}\n|${'---|'.repeat(6)}\n| ${'这一格里有不少字 | '.repeat(6)}`
    await reloaded(scratch, scratch.place(session(exchanges(0, 2))), `我们决定把**数据库**的迁移推迟。\n\n${table}`)
    scratch.place(session(prompt('a one-off'), reply('ok')))
    const { path, reloads } = (await scratch.forge('timeline', '--out', 'diary.html', '--json')).json
    const { page, texts } = await visit(pathToFileURL(path).href, PHONE)
    expect((await page.locator('td').first().boundingBox()).width).toBeGreaterThan(90)
    expect([reloads, await page.evaluate('document.documentElement.scrollWidth')]).toEqual([1, 360])
    await page.getByRole('searchbox').fill('数据库迁移')
    await page.keyboard.press('Enter')
    expect(await texts('.hit mark')).toEqual(['数据库', '迁移'])
  })

  test('with only forge_history.json, the page says what is known', async () => {
    const scratch = new Scratch()
    scratch.write(
      join(scratch.claudeHome, 'forge_history.json'),
      JSON.stringify([{ old_sid: 'a', new_sid: 'b', at: 1_700_000_000 }]),
    )
    const { page, texts } = await visit(await serve(scratch))
    expect((await texts('main:has(.entry)'))[0]).toMatch(
      /^(?!.*(deleted|archived|No note was written|began here)).*only from forge_history.json.*Only its time/s,
    )
    await page.getByText('Read the conversation').click()
    await page.getByText('Forge has no note').waitFor({ state: 'attached' })
  })

  test('on a phone every control is easy to hit, and a lost server is told in sight', async () => {
    const { scratch } = await conversation()
    const { url, stop } = await served(scratch)
    const { page } = await visit(url, PHONE)
    const tooSmall = () =>
      page
        .locator(':is(button:not(.skip), a, label, summary, input[type=search]):visible')
        .evaluateAll((all) =>
          all.filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 44).map((one) => one.outerHTML),
        )
    await page.getByRole('searchbox').fill('pebble')
    await page.keyboard.press('Enter')
    await page.locator('.hit').first().waitFor()
    expect(await tooSmall()).toEqual([])
    await page.locator('#origin').scrollIntoViewIfNeeded()
    expect(await page.evaluate('scrollY')).toBeGreaterThan(1000)
    stop()
    const top = await topOf(page.getByText('The page has lost Forge'))
    expect([top >= 0, top < 600]).toEqual([true, true])
  })

  test('an exported conversation shows hostile text as text, and loads nothing', async () => {
    const scratch = new Scratch()
    const hostile = `</p><script>window.owned = 1</script><img src="http://127.0.0.1:1/a.png"> &amp; ${MARKS}`
    scratch.place(session(prompt(hostile), reply(hostile)))
    const { path } = (await scratch.forge('export', '--out', 'talk.html', '--json')).json
    const { texts, isUnharmed } = await visit(pathToFileURL(path).href)
    expect(await texts('article p')).toEqual([hostile, hostile])
    await isUnharmed()
  })
})
