import { join } from 'node:path'
import { launch } from '@forge/launch'

export function start(args: string[]): void {
  void launch<typeof import('./main.ts')>(join(__dirname, 'main.cjs'), require).main(args)
}
