export { readInput } from './input.ts'
export { launch } from './launch.ts'
