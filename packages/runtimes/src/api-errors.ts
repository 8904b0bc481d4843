// What a vendor's error means. Their status codes and types cannot be trusted to say, least of all through a proxy.

const OVERFLOWS = [
  /(prompt|input|request|conversation)( is)? too long|prompt (is longer than|exceeds max)/,
  /context[ _-](window|length|size|limit)\b.{0,40}(exceed|reached)|context_(length|window)_exceeded/,
  /(exceed\w*|(longer|greater) than|reached|out of room in)\b.{0,40}context (window|length|size|limit)/,
  /maximum (context|prompt) length|loaded with context length|supports only \w+ context|\bn_ctx\b/,
  /(input|prompt|message|total) (token count|tokens|length)\b.{0,40}(exceed|only supports)/,
  /model token limit|range of input length|tokens in request more than|reduce the length of the messages/,
  /(prompt|输入|上下文|请求)\s*(内容|长度|的?\s*tokens?\s*数?)?\s*(超长|过长|太长|超[过出限])|超[过出].{0,12}(上下文|最大长度)/,
]
/** These are about a rate or a purse, in much the same words. */
const NO_OVERFLOW = /per min|\btpm\b|rate limit|tokens limit exceeded|频率|速率/

/** The words that the limit follows, and those that it comes before. */
const LIMITS = [
  /(?:context(?: window)?(?: length| size| limit)?|prompt length|token limit|limit|n_ctx|allowed(?: input length)?|supports up to|supports only|max input tokens)\s*(?:is|of only|of|[:=(])?\s*(\d[\d,]*k?)(?![\d,]* \+)/,
  /\d+(?: tokens)? > (\d+)/,
  /\[1, ?(\d+)\]/,
  /(\d+) maximum context/,
  /(?:上限|限制|最大长度|上下文长度|上下文窗口)[为是:：\s(（]*(\d[\d,]*k?)/,
]
/** A smaller number is an error's code. */
const LEAST_LIMIT = 4000

const BALANCES = [
  /\bbalance\b|add funds|top.?up|recharge|payment required|\b402\b|arrear|in good standing/,
  /(insufficient|more|out of|no|available) (credits?|funds)|insufficient[ _]quota|quota is not enough/,
  /exceeded your current quota|billing cycle|spending (cap|limit)|budget has been exceeded/,
  /余额|餘額|欠费|欠費|充值|儲值|额度不足|額度不足|剩余额度/,
]

/** Whether an error says that the request was larger than the model holds, and how many tokens that is, if it says. */
export function overflowIn(error: string): { limit: number | undefined } | undefined {
  const text = error.toLowerCase()
  if (NO_OVERFLOW.test(text) || !OVERFLOWS.some((words) => words.test(text))) return undefined
  const limits = LIMITS.map((words) => Number(words.exec(text)?.[1]?.replaceAll(',', '').replace('k', '000')))
  return { limit: limits.find((limit) => limit >= LEAST_LIMIT) }
}

export function isAboutBalance(error: string): boolean {
  return BALANCES.some((words) => words.test(error.toLowerCase()))
}
