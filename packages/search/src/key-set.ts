import type { KeyHash } from './segment.ts'

/** A set of messages' keys, at about 16 bytes each. A `Set` would take several times that. */
export class KeySet {
  private slots = new Uint32Array(2 * 1024)
  private size = 0

  has(key: KeyHash): boolean {
    return this.slots[this.slotOf(key) + 1] !== 0
  }

  /** Gives whether the key was new. */
  add(key: KeyHash): boolean {
    const slot = this.slotOf(key)
    if (this.slots[slot + 1] !== 0) return false
    this.slots[slot] = key[0]
    this.slots[slot + 1] = key[1]
    if (++this.size * 3 > this.slots.length) this.grow()
    return true
  }

  /** Where the key is, or the free slot in which it belongs. */
  private slotOf([high, low]: KeyHash): number {
    const { slots } = this
    let slot = (high << 1) & (slots.length - 1)
    while (slots[slot + 1] !== 0 && (slots[slot] !== high || slots[slot + 1] !== low))
      slot = (slot + 2) & (slots.length - 1)
    return slot
  }

  private grow(): void {
    const old = this.slots
    this.slots = new Uint32Array(old.length * 2)
    this.size = 0
    for (let slot = 0; slot < old.length; slot += 2)
      if (old[slot + 1]) this.add([old[slot] as number, old[slot + 1] as number])
  }
}
