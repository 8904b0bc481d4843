const WORDS =
  /pass(word|phrase|code)|api[ _-]?key|(access|auth|api|bearer|github|npm) token|your token|secret key|private key|credentials|(2fa|verification|one-time) code|card number/
const ASKS = new RegExp(
  `\\b(enter|paste|type|provide|send|give|share|tell|need(?! to)|what is|what's)\\b[^.?!]{0,50}(${WORDS.source})|(输入|輸入|提供|粘贴|貼上|告诉|告訴).{0,20}(密码|密碼|密钥|密鑰|令牌|验证码|驗證碼|api.?key|token)`,
  'is',
)

export function asksForSecret(text: string): boolean {
  return ASKS.test(text)
}
