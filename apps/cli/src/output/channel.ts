import { fstatSync, writeSync } from 'node:fs'
import { forgeError } from '@forge/messages'

/**
 * Standard output or error. Merely touching `process.stdout` loads Node's streams and sockets, a tenth of a command's
 * time, so a pipe or a file is written to directly.
 */
export class Channel {
  private stream: NodeJS.WriteStream | undefined

  constructor(private readonly descriptor: 1 | 2) {}

  get terminal(): NodeJS.WriteStream | undefined {
    if (!fstatSync(this.descriptor).isCharacterDevice()) return undefined
    const stream = this.descriptor === 1 ? process.stdout : process.stderr
    return stream.isTTY ? stream : undefined
  }

  write(text: string): void {
    let rest = Buffer.from(text)
    try {
      if (!this.terminal) while (!this.stream && rest.length > 0) rest = rest.subarray(writeSync(this.descriptor, rest))
    } catch (error) {
      // EPIPE: a reader such as `head` has gone away. EAGAIN: the pipe is full, so the rest goes through the stream.
      const { code } = error as NodeJS.ErrnoException
      if (code === 'EPIPE' || code === 'EOF') return
      if (code !== 'EAGAIN') {
        // When it is stderr that fails, there is nowhere left to say so.
        if (this.descriptor === 2) return
        throw forgeError('output-failed', { code: `${code}` }, error)
      }
    }
    if (rest.length > 0) this.open().write(rest)
  }

  private open(): NodeJS.WriteStream {
    this.stream ??= (this.descriptor === 1 ? process.stdout : process.stderr).on(
      'error',
      (error: NodeJS.ErrnoException) => {
        if (error.code !== 'EPIPE') throw error
      },
    )
    return this.stream
  }
}

export const stdout: Channel = new Channel(1)
export const stderr: Channel = new Channel(2)
