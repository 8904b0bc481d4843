import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import type { Browser } from 'playwright-core'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome']
const ON_MACOS = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'

function chromiumPath(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter)
  return [...NAMES.flatMap((name) => folders.map((folder) => join(folder, name))), ON_MACOS].find(existsSync)
}

/** Why tests with a browser must be skipped here, if they must. In CI that is a failure. */
export function browserProblem(): string | undefined {
  if (chromiumPath()) return undefined
  if (process.env.CI) throw new Error('Browser tests cannot run: Chromium is not installed.')
  return 'Chromium is not installed'
}

/** The system's Chromium, headless and with a profile of its own. */
export async function startBrowser(): Promise<Browser> {
  const { chromium } = await import('playwright-core')
  return chromium.launch({ executablePath: chromiumPath(), args: ['--disable-gpu', '--disable-quic'] })
}
