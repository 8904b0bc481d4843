import { render } from 'preact'
import { App } from './app.tsx'
import { onShortcut } from './keyboard.ts'
import { stopRestoring } from './scroll.ts'
import { sourceOfPage } from './source.ts'

addEventListener('keydown', onShortcut)
for (const name of ['wheel', 'touchstart', 'keydown', 'pointerdown'])
  addEventListener(name, stopRestoring, { passive: true })
render(<App source={sourceOfPage()} />, document.getElementById('page') as HTMLElement)
