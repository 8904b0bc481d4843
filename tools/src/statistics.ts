export function quantile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b)
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))] ?? Number.NaN
}

export function median(values: number[]): number {
  return quantile(values, 0.5)
}

export function markdownTable(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}

/** Prints whether a target is met, and makes the script fail if it is not. */
export function target(description: string, met: boolean): void {
  console.log(`${met ? 'met   ' : 'MISSED'}  ${description}`)
  if (!met) process.exitCode = 1
}
