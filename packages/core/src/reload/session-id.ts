/**
 * A version 4 UUID. An id must be unique but is no secret, and `Math.random` is seeded by the system for each process,
 * which spares a reload the time that loading `node:crypto` takes.
 */
export function newSessionId(): string {
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (place) =>
    Math.floor(place === 'x' ? Math.random() * 16 : 8 + Math.random() * 4).toString(16),
  )
}
