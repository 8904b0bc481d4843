import { parseObject } from '@forge/system'
import * as z from 'zod/mini'

const ACTIONS = ['text', 'key', 'enter', 'skip'] as const

const Given = z.object({ action: z.enum(ACTIONS), value: z.optional(z.nullable(z.union([z.string(), z.number()]))) })

export interface Answer {
  action: (typeof ACTIONS)[number]
  value: string
}

/** OpenAI's service takes only a schema in which every property is typed and required. */
export const SCHEMA = {
  type: 'object',
  properties: { action: { type: 'string', enum: ACTIONS }, value: { type: ['string', 'null'] } },
  required: ['action', 'value'],
  additionalProperties: false,
}

/** One JSON object, at most in a code fence. Anything else is junk. */
export function answerIn(reply: string): Answer | undefined {
  const { data } = Given.safeParse(parseObject(reply.trim().replace(/^```\w*|```$/g, '')))
  return data && { action: data.action, value: `${data.value ?? ''}` }
}
