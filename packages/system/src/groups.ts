/** Adds an item to the list that a map holds for a key. */
export function addTo<T>(groups: Map<string, T[]>, key: string, item: T): void {
  if (!groups.get(key)?.push(item)) groups.set(key, [item])
}
