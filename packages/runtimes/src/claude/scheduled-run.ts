import { forgeError, warningIf } from '@forge/messages'
import type { ScheduledRun } from '../capabilities.ts'
import type { Host } from '../runtime.ts'
import { hostOfNewRun, providerIn } from './provider.ts'
import { ownEnvironment, readSettings } from './settings.ts'
import { WINDOW_VARIABLES } from './window-settings.ts'

/** The variables that choose a provider, a model and the way there. */
const ROUTING = [
  /^CLAUDE_(CONFIG_DIR|CODE_PROJECT_DIR_NAME|CODE_USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE)|CODE_SKIP_\w+_AUTH)$/,
  /^ANTHROPIC_(\w*BASE_URL|\w*MODEL|VERTEX_PROJECT_ID|FOUNDRY_RESOURCE)$/,
  /^(AWS_(DEFAULT_)?REGION|AWS_PROFILE|CLOUD_ML_REGION|GOOGLE_APPLICATION_CREDENTIALS)$/,
  /^(CLAUDE_CODE_(SUBAGENT_MODEL|DISABLE_NONESSENTIAL_TRAFFIC)|NODE_EXTRA_CA_CERTS|API_TIMEOUT_MS)$/,
  /^(https?|all|no)_proxy$/i,
]
const HEADERS = 'ANTHROPIC_CUSTOM_HEADERS'
const KEYS = ['ANTHROPIC_AUTH_TOKEN', 'ANTHROPIC_API_KEY']
/** With no key at all, the client would send the user's Claude login to the other provider. */
const NO_KEY = { ANTHROPIC_AUTH_TOKEN: 'none' }

function holdsSecret([name, value]: [string, string]): boolean {
  return /(_url|_proxy)$/i.test(name) && /@|\?./.test(value)
}

export function scheduledRun(host: Host): ScheduledRun {
  return {
    command: { program: 'claude', args: ['-p'] },
    environment(project): ReturnType<ScheduledRun['environment']> {
      const entries = Object.entries(ownEnvironment(host)).flatMap(([name, value]): [string, string][] =>
        value && (WINDOW_VARIABLES.includes(name) || ROUTING.some((names) => names.test(name))) ? [[name, value]] : [],
      )
      const env = Object.fromEntries(entries)
      const inFiles = readSettings(
        hostOfNewRun({ ...host, env: { CLAUDE_CONFIG_DIR: env.CLAUDE_CONFIG_DIR } }),
        project,
      )
      const settings = inFiles.layers[0]?.path ?? ''
      const fromShell = entries.filter(([name]) => name === 'CLAUDE_CONFIG_DIR' || inFiles.env[name] === undefined)
      const isElsewhere = providerIn({ ...env, ...inFiles.env }) !== undefined
      const needsHeaders = isElsewhere && host.env[HEADERS] && inFiles.env[HEADERS] === undefined
      const [secret] = needsHeaders ? [HEADERS] : (fromShell.find(holdsSecret) ?? [])
      if (secret) throw forgeError('other-provider/cron', { name: secret, settings })
      const hasKey = inFiles.values.apiKeyHelper !== undefined || KEYS.some((name) => inFiles.env[name])
      const key = hasKey ? undefined : KEYS.find((name) => host.env[name])
      return {
        env: { ...Object.fromEntries(fromShell), ...(key && isElsewhere && NO_KEY) },
        warnings: warningIf(key, 'key-not-stored', { name: `${key}`, settings }),
      }
    },
  }
}
