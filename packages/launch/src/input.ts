import { fstatSync, readSync } from 'node:fs'

interface PipeBinding {
  Pipe: new (type: number) => { open(descriptor: number): number }
}

/**
 * A read that blocks would outlast the hook's time limit. `process.stdin` avoids that, but loading it costs more than
 * all else that an idle hook does, so this borrows the one step that matters: libuv makes a pipe non-blocking when it
 * opens it. False where that cannot be done.
 */
function unblock(): boolean {
  const stats = fstatSync(0)
  if (stats.isFile()) return true
  const { binding } = process as unknown as { binding?: (name: string) => PipeBinding }
  if (process.platform === 'win32' || !binding || !(stats.isFIFO() || stats.isSocket())) return false
  try {
    return new (binding('pipe_wrap').Pipe)(0).open(0) === 0
  } catch {
    // A later Node may withdraw the binding.
    return false
  }
}

async function* chunksOfInput(isOverdue: () => boolean): AsyncGenerator<Buffer> {
  while (!isOverdue()) {
    const buffer = Buffer.allocUnsafe(64 * 1024)
    try {
      const count = readSync(0, buffer)
      if (count === 0) return
      yield buffer.subarray(0, count)
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error
      await new Promise((resolve) => setTimeout(resolve, 1))
    }
  }
}

/** All of stdin. A terminal counts as empty, and so, after `patienceMs`, does a pipe that nobody writes to. */
export async function readInput(patienceMs: number = Number.POSITIVE_INFINITY): Promise<string> {
  if (fstatSync(0).isCharacterDevice()) return ''
  const chunks: Buffer[] = []
  const deadline = Date.now() + patienceMs
  const isOverdue = (): boolean => chunks.length === 0 && Date.now() > deadline
  for await (const chunk of unblock() ? chunksOfInput(isOverdue) : process.stdin) chunks.push(chunk)
  return Buffer.concat(chunks).toString()
}
