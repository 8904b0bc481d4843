export const MASK = '[secret]'

const SECRETS = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(-----END [A-Z ]*-----|$)/gs,
  /\b(sk|pk|rk)[-_][\w-]{16,}/g,
  /\b(gh[pousr]_|github_pat_|glpat-|npm_|hf_|xox[abprs]-|AIza|pypi-)[\w-]{10,}/g,
  /\b(AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /(?<=\b(Bearer|Basic) )[\w.~+/=-]{12,}/g,
  /(?<=:\/\/[^\s:/@]{1,100}:)[^\s@/]+(?=@)/g,
  /(?<=(password|passwd|passphrase|secret|token|api[_ -]?key|access[_-]?key|密码|密碼|密钥|密鑰)\w{0,20}["']? ?[:=：] ?["']?)[^\s"']{4,}/gi,
  /(?<=--(password|token|api-key|secret) )[^\s-]\S{3,}/g,
  // Anything long that mixes cases and digits, which also takes the rest of a key that the screen has wrapped.
  /(?<![\w+=-])(?=[\w+=-]{0,200}[a-z])(?=[\w+=-]{0,200}[A-Z])(?=[\w+=-]{0,200}\d)[\w+=-]{28,}/g,
]

/** Masks the common shapes of keys, and values labelled as secrets. A bare password cannot be recognised. */
export function masked(text: string): string {
  return SECRETS.reduce((rest, secret) => rest.replace(secret, MASK), text)
}

const WORDS =
  /pass(word|phrase|code)|api[ _-]?key|(access|auth|api|bearer|github|npm) token|your token|secret key|private key|credentials|(2fa|verification|one-time) code|card number/
const ASKS = new RegExp(
  `\\b(enter|paste|type|provide|send|give|share|tell|need(?! to)|what is|what's)\\b[^.?!]{0,50}(${WORDS.source})|(输入|輸入|提供|粘贴|貼上|告诉|告訴).{0,20}(密码|密碼|密钥|密鑰|令牌|验证码|驗證碼|api.?key|token)`,
  'is',
)

export function asksForSecret(text: string): boolean {
  return ASKS.test(text)
}
