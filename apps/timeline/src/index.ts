export { exportTimeline } from './export.ts'
export { serveTimeline } from './server.ts'
