import { afterEach, expect, test, vi } from 'vitest'
import { resetTimeIn } from '../src/actors/reset-time.ts'

const NOON = Date.parse('2026-01-01T12:00:00Z')

function resetIn(text, zone = 'UTC') {
  vi.stubEnv('TZ', zone)
  const time = resetTimeIn(text, NOON)
  return time && new Date(time).toISOString().slice(0, 19)
}

afterEach(() => vi.unstubAllEnvs())

test.each([
  ["You've hit your limit · resets 3:30pm (UTC)", '2026-01-01T15:31:00'],
  ['5-hour limit reached ∙ resets 4am (Asia/Taipei)', '2026-01-01T20:01:00'],
  ['Your limit will reset at 12am (UTC).', '2026-01-02T00:01:00'],
  ['resets 11:50am (UTC)', '2026-01-01T12:01:00'],
  ['resets Jan 3 at 3pm (America/New_York)', '2026-01-03T20:01:00'],
  ['resets 2am (Etc/GMT-9)', '2026-01-01T17:01:00'],
  ['Access resets at 10:57 PM GMT-3.', '2026-01-02T01:58:00'],
  ['It will reset at 2027-01-04 09:30:00', '2027-01-04T09:31:00'],
  ['本月用量已达上限，2027-01-04 09:30 恢复', '2027-01-04T09:31:00'],
  ['已达到 5 小时的使用上限。您的限额将在 2026-01-02 08:11:13 重置。', '2026-01-02T08:12:13'],
  ['用量已达上限，将于2026年1月4日 09:30 恢复', '2026-01-04T09:31:00'],
  ['将在 2026-01-05 13:49:05 UTC+8 重置', '2026-01-05T05:50:05'],
  [
    '[1308][Limit reached for 5 hour. It will reset at 2026-01-01 14:35:41][20260101001903b49555]',
    '2026-01-01T14:36:41',
  ],
  ['It will reset at 2026-01-20 18:11:35 +0800 CST.', '2026-01-20T10:12:35'],
  ['The 1-week quota will reset at 01-28 14:20:00 UTC.', '2026-01-28T14:21:00'],
  ['5-hour limit reached (0/0 used), resets at 2026-01-01T15:00:00Z (2056)', '2026-01-01T15:01:00'],
  ['Your quota resets on January 4.', '2026-01-05T00:01:00'],
  ['Resets in 46h54m51s.', '2026-01-03T10:55:51'],
  ['Resets in 6hr 29min.', '2026-01-01T18:30:00'],
  ['Please wait 3600 seconds before retrying.', '2026-01-01T13:01:00'],
  ['{"reset_seconds":7200,"model":"m"}', '2026-01-01T14:01:00'],
  ['Please retry in 15s.', '2026-01-01T12:00:15'],
  ['请求过多，请在3小时后重试', '2026-01-01T15:01:00'],
  ['用量已达上限，1月4日 09:30 恢复', '2026-01-04T09:31:00'],
  ['已达上限，18:30 恢复', '2026-01-01T18:31:00'],
  ['請於 2 小時後再試', '2026-01-01T14:01:00'],
  ['It resets tomorrow.', '2026-01-03T00:01:00'],
  ['It resets on Monday.', '2026-01-06T00:01:00'],
  ['It resets at midnight (UTC).', '2026-01-02T00:01:00'],
  ['Retry-After: 3600', '2026-01-01T13:01:00'],
  ['usage limit reached|1767276000', '2026-01-01T14:01:00'],
  ['请 30 分钟后再试', '2026-01-01T12:31:00'],
])('waits until the time in %j', (text, time) => {
  expect(resetIn(text)).toBe(time)
})

test.each([
  ['Asia/Shanghai', '2026-01-04T01:31:00'],
  ['Asia/Tokyo', '2026-01-04T01:31:00'],
  ['America/New_York', '2026-01-04T14:31:00'],
])("a date with no zone is the later of Beijing's and that of %s", (zone, time) => {
  expect(resetIn('It will reset at 2026-01-04 09:30:00', zone)).toBe(time)
})

test.each([
  'Request rejected (429) · Too many requests',
  'Rate limit of 50 requests per 1 minute reached. Please try again later.',
  'Insufficient balance. Please recharge now.',
  'It will reset at 2025-01-04 09:30:00',
])('%j names no time to wait for', (text) => {
  expect(resetIn(text)).toBeUndefined()
})
