import type { JsonObject } from '@forge/system'

/** What a session's process was started with, beyond the runtime's settings files. Only the runtime looks into it. */
export type Launch = JsonObject
