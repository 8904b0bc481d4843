import type { Config } from '@forge/config'
import type { ScreenReader } from '@forge/pane'

const MARKERS =
  `?, ？, do you, would you, should i, shall i, want me to, let me know, tell me, please, continue, proceed,
  confirm, choose, which one, your call, waiting for you, y/n,
  是否, 请问, 請問, 要不要, 吗, 嗎, 继续, 繼續, 确认, 確認, 选择, 選擇, 告诉我, 告訴我`.split(/,\s+/)

/** Whether the agent's last words could be a question. Where they cannot, no decider is paid to find that out. */
export function mayAsk(said: string[], screen: ScreenReader, config: Config): boolean {
  const turn = screen.lastTurn(said)
  if (!turn.some((line) => screen.replyStart.test(line)) && said.length - turn.length > 0) return false
  if (!config['watch.skip_predictor_enabled']) return true
  const lines = turn.slice(-config['watch.skip_predictor_lookback_lines'])
  const text = lines.map((line) => line.trim().toLowerCase()).join(' ')
  const isList = lines.filter((line) => /^ +\d+[.)、]/.test(line.replace(screen.replyStart, ''))).length > 1
  const markers = [...MARKERS, ...config['watch.skip_predictor_extra_markers']]
  return isList || markers.some((marker) => text.includes(marker.toLowerCase()))
}
