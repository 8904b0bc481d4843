#!/usr/bin/env node
import { join } from 'node:path'
import { launch } from '@forge/launch'

void launch<typeof import('./main.ts')>(join(__dirname, 'main.cjs'), require).main(process.argv.slice(2))
