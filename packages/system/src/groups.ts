/** Adds an item to the list that a map holds for a key. */
export function addTo<Key, T>(groups: Map<Key, T[]>, key: Key, item: T): void {
  if (!groups.get(key)?.push(item)) groups.set(key, [item])
}
