import { render } from 'preact'
import { App } from './app.tsx'
import { onShortcut } from './keyboard.ts'
import { sourceOfPage } from './source.ts'

addEventListener('keydown', onShortcut)
render(<App source={sourceOfPage()} />, document.getElementById('page') as HTMLElement)
