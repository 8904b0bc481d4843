// Makes the README's picture, from the timeline that `forge demo` writes.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ROOT, Scratch, startBrowser } from '@forge/testkit'

const scratch = new Scratch()
// The page shows the sample's folder, so that is a short one.
const demo = await scratch.run([process.execPath, Scratch.cli, 'demo', '--json'], { env: { TMPDIR: '/tmp' } })
const browser = await startBrowser()
const page = await browser.newPage({ viewport: { width: 1180, height: 1180 }, deviceScaleFactor: 1.5 })
await page.goto(pathToFileURL(demo.json.timeline).href)
await page.locator('.entry').first().waitFor()
await page.screenshot({ path: join(ROOT, 'docs', 'timeline.png') })
await browser.close()
rmSync(demo.json.timeline)
