import type { Route } from '../runtime.ts'

export function configFlags(settings: string[]): string[] {
  return settings.flatMap((setting) => ['-c', setting])
}

export function profileFlags({ profile }: Route): string[] {
  return profile ? ['--profile', profile] : []
}

/** The model, and the provider that serves it. */
export function modelFlags({ provider, model }: Route): string[] {
  return [
    ...configFlags(provider ? [`model_provider=${JSON.stringify(provider)}`] : []),
    ...(model ? ['-m', model] : []),
  ]
}

export function resumeFlags(route: Route): string[] {
  return route.isNeededToResume ? [...profileFlags(route), ...modelFlags(route)] : []
}
