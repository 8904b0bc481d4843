/** One argument, as it must be typed in a POSIX shell or, on Windows, in PowerShell. */
export function shellQuote(argument: string, platform: string = process.platform): string {
  if (platform === 'win32')
    return /^[\w./:\\-]+$/.test(argument) ? argument : `'${argument.replace(/['\u2018-\u201b]/g, '$&$&')}'`
  return /^[\w./:@+-]+$/.test(argument) ? argument : `'${argument.replaceAll("'", "'\\''")}'`
}

export function shellCommand(command: { program: string; args: string[] }): string {
  return [command.program, ...command.args].map((argument) => shellQuote(argument)).join(' ')
}
