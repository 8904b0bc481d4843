/** As a stream, so that an input which never ends cannot outlast the hook's time limit. */
export function readInput(): Promise<string> {
  const chunks: Buffer[] = []
  return new Promise((resolve, reject) => {
    process.stdin
      .on('data', (chunk: Buffer) => chunks.push(chunk))
      .on('end', () => resolve(Buffer.concat(chunks).toString()))
      .on('error', reject)
  })
}

export function print(text: string): void {
  process.stdout.write(text)
}
