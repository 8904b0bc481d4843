import { startMock } from '@forge/testkit'
import { expect, test } from 'vitest'
import { isSameEndpoint } from '../src/endpoint.ts'

test.runIf(process.platform === 'linux')(
  'two random local ports are one endpoint only once the older has closed',
  async () => {
    const [older, newer] = [await startMock(), await startMock()]
    expect(isSameEndpoint(older.url, newer.url)).toBe(false)
    older.close()
    expect([isSameEndpoint(older.url, newer.url), isSameEndpoint(older.url, `${newer.url}/other`)]).toEqual([
      true,
      false,
    ])
    expect(isSameEndpoint('http://127.0.0.1:11434', newer.url)).toBe(false)
    newer.close()
  },
)
