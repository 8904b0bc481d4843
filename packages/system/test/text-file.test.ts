import { decodeText } from '@forge/system'
import { expect, test } from 'vitest'

const utf16 = Buffer.from('\ufeff你好\r\nworld', 'utf16le')

test.each([
  ['UTF-8 with a BOM and CRLF', Buffer.from('\ufeff你好\r\nworld')],
  ['UTF-16 from PowerShell', utf16],
  ['big-endian UTF-16', Buffer.from(utf16).swap16()],
])('reads %s', (_, bytes) => {
  expect(decodeText(bytes, 'f')).toBe('你好\nworld')
})

test.each([
  ['GBK', Buffer.from([0xc4, 0xe3, 0xba, 0xc3])],
  ['UTF-16 without a BOM', Buffer.from('hello', 'utf16le')],
])('refuses %s rather than garble it', (_, bytes) => {
  expect(() => decodeText(bytes, 'note.md')).toThrow('note.md is not UTF-8 text')
})
