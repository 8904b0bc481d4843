#!/usr/bin/env node
import { main } from './main.ts'

const args = process.argv.slice(2)
void main(args.length === 1 && ['--version', '-V'].includes(args[0] ?? '') ? args : ['reload', ...args])
