import { ForgeError } from '@forge/messages'
import { isRecord, type JsonObject } from '@forge/system'
import { applyEdits, type JSONPath, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser'

const BOM = '\ufeff'

function faultAt(before: string, after: string, { error }: ParseError): string {
  if (/,\s*$/.test(before) && /^[\]}]/.test(after)) return 'a comma before a closing bracket'
  if (/^\/[/*]/.test(after)) return 'a comment'
  return printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase()
}

/** A settings file under edit. Whatever is not edited keeps its order, indentation and line ends. */
export class SettingsText {
  private readonly path: string
  private readonly original: string
  private json: string
  private isEdited = false

  constructor(path: string, text: string) {
    this.path = path
    this.original = text
    this.json = text.trim() === '' ? '{}\n' : text.slice(text.startsWith(BOM) ? 1 : 0)
  }

  get text(): string {
    return this.isEdited ? (this.original.startsWith(BOM) ? BOM : '') + this.json : this.original
  }

  /** Read strictly, as the runtime does: a file that it ignores must not look as if the hooks were working. */
  values(): JsonObject {
    const errors: ParseError[] = []
    parse(this.json, errors, { disallowComments: true, allowTrailingComma: false })
    const [error] = errors
    if (error) {
      const before = this.json.slice(0, error.offset)
      const what = faultAt(before, this.json.slice(error.offset), error)
      throw this.unusable(`is not valid JSON (line ${before.split('\n').length}: ${what})`)
    }
    const values: unknown = JSON.parse(this.json)
    if (!isRecord(values)) throw this.unusable('does not hold a JSON object')
    return values
  }

  /** With no value, removes what is there. */
  edit(place: JSONPath, value?: unknown): void {
    const indent = /^[ \t]+(?=")/m.exec(this.original)?.[0] ?? '  '
    const eol = this.original.includes('\r\n') ? '\r\n' : '\n'
    const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent[0] === ' ' ? indent.length : 4, eol }
    this.json = applyEdits(this.json, modify(this.json, place, value, { formattingOptions }))
    this.isEdited = true
  }

  /** For the check that follows an edit. */
  assure(isAsMeant: boolean): void {
    if (!isAsMeant) throw this.unusable('could not be edited safely; it may hold a key twice')
  }

  unusable(why: string): ForgeError {
    return new ForgeError('bad-settings', `${this.path} ${why}, so it was left as it is. Correct it and try again.`)
  }
}
