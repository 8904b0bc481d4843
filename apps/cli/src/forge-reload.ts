#!/usr/bin/env node
import { start } from './start.ts'

start(['reload', ...process.argv.slice(2)])
