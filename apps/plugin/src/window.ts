import type { EngineInterface } from 'claude-code'

/**
 * Has the client compact by `tokens`, or with null by its own window again, and says whether that is a change.
 * `FORGE_MOD_WINDOW` keeps `<this figure>/<the user's own>`, by which Forge tells the two apart.
 */
export async function tellWindow($: EngineInterface, tokens: number | null): Promise<boolean> {
  try {
    const [told, earlier] = (await $.env.get('FORGE_MOD_WINDOW'))?.split('/') ?? []
    const present = await $.env.get('CLAUDE_CODE_AUTO_COMPACT_WINDOW')
    const own = (told !== undefined && told === present ? earlier : present) || undefined
    const wanted = tokens === null ? own : `${tokens}`
    if (wanted === (present || undefined)) return false
    await $.env.set('FORGE_MOD_WINDOW', tokens === null ? undefined : `${tokens}/${own ?? ''}`)
    await $.env.set('CLAUDE_CODE_AUTO_COMPACT_WINDOW', wanted)
    return (await $.env.get('CLAUDE_CODE_AUTO_COMPACT_WINDOW')) === wanted
  } catch {
    // The gate's notice ends a long turn instead.
    return false
  }
}
