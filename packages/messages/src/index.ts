export { ForgeError, type ForgeErrorKind, isForgeError, type Warning } from './errors.ts'
export { excerpt, shortId } from './short-forms.ts'
