import { expect, test } from 'vitest'
import { overflowIn, stoppageIn } from '../src/index.ts'

test.each([
  ['prompt is too long: 140000 tokens > 131072 maximum', 131_072],
  ['input length and max_tokens exceed context limit: 190000 + 32000 > 200000', 200_000],
  ["This model's maximum context length is 65536 tokens. However, you requested 70000 tokens.", 65_536],
  ["Input length (270000) exceeds model's maximum context length (262144).", 262_144],
  ['Input tokens exceed the configured limit of 272000 tokens. Your messages resulted in 280000 tokens.', 272_000],
  ['Your request exceeded model token limit: 262144 (requested: 270000)', 262_144],
  ['this model supports only 256K context.', 256_000],
  ['Range of input length should be [1, 129024]', 129_024],
  ['The input token count (1100000) exceeds the maximum number of tokens allowed (1048576).', 1_048_576],
  ['prompt token count of 130000 exceeds the limit of 128000', 128_000],
  ["This model's maximum prompt length is 131,072 but the request contains 140,000 tokens", 131_072],
  ['Prompt contains 140000 tokens, too large for model with 131072 maximum context length', 131_072],
  ['request (40000 tokens) exceeds the available context size (32768 tokens), try increasing it', 32_768],
  ['the model is loaded with context length of only 32768 tokens', 32_768],
  ['Context Window exceeded for given call. Max Input Tokens=262144, Got=270000', 262_144],
  ['输入长度超过模型上限 98304', 98_304],
  ['length of prompt_tokens (70000) must be less than max_seq_len (65536)', 65_536],
  ['Too many tokens: max is 128000', 128_000],
  ['The input exceeds the maximum length 131072', 131_072],
  ['413 Request Entity Too Large', undefined],
  ['對話內容超過模型上下文長度限制', undefined],
  ['Prompt 超长', undefined],
  ['Prompt is too long', undefined],
  ['invalid params, context window exceeds limit (2013)', undefined],
  ['prompt too long; exceeded max context length by 12000 tokens', undefined],
  ['Your input exceeds the context window of this model.', undefined],
  ["Codex ran out of room in the model's context window.", undefined],
  ['The model has reached its context window limit.', undefined],
])('%j is an overflow, with a limit of %s', (error, limit) => {
  expect(overflowIn(error)).toEqual({ limit })
})

test.each([
  'max_tokens: 128001 > 64000, which is the maximum allowed number of output tokens',
  'Invalid max_tokens value, the valid range of max_tokens is [1, 8192]',
  'Too many tokens, please wait before trying again.',
  'Input tokens exceed your rate limit of 30000 tokens per minute',
  'Prompt tokens limit exceeded: 230000 > 91000. To increase, add credit.',
  '请求超过频率限制',
  '请求超过限制，请稍后再试',
  '请求超出并发上限 5000',
  'Input tokens per day exceeded, limit 100000',
  '504 upstream request too long, timed out',
])('%j is none', (error) => {
  expect(overflowIn(error)).toBeUndefined()
})

test.each([
  ['rate_limit', 'Insufficient balance or no resource package.', 'balance'],
  ['rate_limit', 'You exceeded your current quota, please check your plan and billing details.', 'balance'],
  ['rate_limit', '账户已欠费', 'balance'],
  ['server_error', '502 upstream failed: 402 Payment Required', 'balance'],
  ['unknown', 'This request requires more credits', 'balance'],
  ['rate_limit', '该令牌额度已用尽', 'balance'],
  ['rate_limit', '您的套餐已到期，请续费', 'balance'],
  ['rate_limit', 'Your credits are exhausted', 'balance'],
  ['rate_limit', 'Your account is overdue', 'balance'],
  ['rate_limit', 'Rate limit reached: 3 RPM. Please top up to raise your tier.', 'limit'],
  ['rate_limit', 'Input tokens exceed the limit', 'limit'],
  ['server_error', '503 load balance: no healthy upstream', 'passing'],
  ['billing_error', 'No.', 'balance'],
  ['rate_limit', 'Too many requests', 'limit'],
  ['rate_limit', 'Rate limit exceeded: free-models-per-day. Add 10 credits to unlock more', 'limit'],
  ['server_error', 'The load balancer gave 503', 'passing'],
  ['server_error', '500 context window exceeds limit', 'overflow'],
])('what the client calls %s, with %j, is of the kind %s', (error, errorText, kind) => {
  expect(stoppageIn(['❯ go', '  ⎿  API Error'], { error, errorText })).toEqual({ kind, text: errorText })
})
