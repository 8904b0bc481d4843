import type { EngineInterface } from 'claude-code'
import { countIn, showGauge } from './report.ts'
import { seen } from './seen.ts'

/** Calls that end together share the one variable. */
let mutedCalls = 0

/**
 * Runs the hooks after a tool call. While Forge's would have nothing to do, a variable tells its entry so, and no
 * process of Forge's starts. The variable is set for that long only, so a mod that is unloaded leaves the hook working.
 */
export async function afterToolCall<T>($: EngineInterface, runHooks: () => Promise<T>): Promise<T> {
  const tokens = countIn((await $.session.usage()).context)
  if (tokens && seen.gaugeTemplate)
    showGauge($, seen.gaugeTemplate.replace('{tokens}', `${Math.round(tokens / 1000)}k`))
  if (seen.toolHookFrom !== null && (!tokens || tokens >= seen.toolHookFrom)) return runHooks()
  mutedCalls++
  try {
    await $.env.set('FORGE_MOD_QUIET', (await $.process.hookEnv()).CLAUDE_PID)
    return await runHooks()
  } finally {
    if (--mutedCalls === 0) await $.env.set('FORGE_MOD_QUIET', undefined)
  }
}
