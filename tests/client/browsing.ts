import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { Scratch, startBrowser } from '@forge/testkit'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'

/** Starts `forge timeline`. */
export async function served(scratch, ...args) {
  const child = spawn(process.execPath, [Scratch.cli, 'timeline', ...args], scratch.at)
  const stop = () => child.kill()
  onTestFinished(stop)
  return { url: /http:\S+/.exec(await once(child.stdout, 'data'))[0], stop }
}

export const serve = async (...args) => (await served(...args)).url

/** Keeps a browser for the tests of a suite, and gives the function that opens a page in it. */
export function useBrowser() {
  let browser
  beforeAll(async () => {
    browser = await startBrowser()
  })
  afterAll(() => browser.close())

  async function visit(url, options = {}) {
    const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'], ...options })
    onTestFinished(() => context.close())
    const page = await context.newPage()
    const trouble = []
    page.on('request', (sent) => sent.url().startsWith(url) || trouble.push(sent.url()))
    page
      .on('console', (message) => trouble.push(message.text()))
      .on('pageerror', (error) => trouble.push(error.message))
    await page.goto(url)
    const texts = async (selector) => {
      await page.locator(selector).first().waitFor()
      return page.locator(selector).allTextContents()
    }
    const search = async (query) => {
      await page.keyboard.press('/')
      await page.keyboard.type(query)
      await page.keyboard.press('Enter')
    }
    const isUnharmed = async () => {
      const made = await page.locator('#page :is(img, script, a[href^=javascript])').count()
      expect([trouble, made, await page.evaluate('window.owned')]).toEqual([[], 0, undefined])
    }
    return { page, texts, search, isUnharmed }
  }

  return visit
}
