export interface Screen {
  /** A capture of the pane, with or without escape sequences. With them, a hint is surely told from a draft. */
  text: string
  title?: string
  /** The pane's foreground command, where the terminal tells it. */
  command?: string
  /** From the top left of `text`. */
  cursor?: { x: number; y: number }
}

export interface Line {
  text: string
  /** What is drawn neither dim nor as the cursor. */
  bright: string
  hasDim: boolean
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it parses
const SEQUENCE = /(\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)?|\x1b[()].|\x1b.?)/

interface Style {
  dim: boolean
  inverse: boolean
}

const CODES: Record<number, Partial<Style>> = {
  0: { dim: false, inverse: false },
  2: { dim: true },
  7: { inverse: true },
  22: { dim: false },
  27: { inverse: false },
}

function restyle(style: Style, sequence: string): void {
  if (!sequence.endsWith('m') || sequence[1] !== '[') return
  const codes = sequence.slice(2, -1).split(';')
  for (let index = 0; index < codes.length; index++) {
    const code = Number(codes[index])
    // A colour's own numbers are no codes.
    if ([38, 48, 58].includes(code)) index += codes[index + 1] === '5' ? 2 : 4
    else Object.assign(style, CODES[code])
  }
}

/** A style lasts across lines, as it does in the terminal. Blank lines at the bottom are dropped. */
export function linesOf(capture: string): Line[] {
  const style = { dim: false, inverse: false }
  const lines = capture.split(/\r?\n/).map((raw) => {
    const line = { text: '', bright: '', hasDim: false }
    for (const [index, piece] of raw.split(SEQUENCE).entries()) {
      if (index % 2 === 1) restyle(style, piece)
      else {
        line.text += piece
        line.bright += style.dim || style.inverse ? '' : piece
        line.hasDim ||= style.dim && piece.trim() !== ''
      }
    }
    // Not `trimEnd`, which would take the no-break space that marks the input box.
    let end = line.text.length
    while (line.text[end - 1] === ' ') end--
    return { ...line, text: line.text.slice(0, end) }
  })
  return lines.slice(0, lines.findLastIndex(({ text }) => text !== '') + 1)
}

/** Tells the lines that run across the pane. One may carry the session's name. In a narrow pane any full line will do. */
export function ruleTest(lines: string[], leastLength: number): (line: string) => boolean {
  const width = Math.max(0, ...lines.slice(-12).map((line) => line.length))
  return (line) => /^([─▔━])\1{3,}( .* \1+)?$/.test(line) && line.length >= Math.min(leastLength, width * 0.6)
}
