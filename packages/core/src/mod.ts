// The entry for the plugin's side of the `forge` command. It is not part of the packed library.
export { answerReport } from './autopilot/answer-report.ts'
export { reloadWithoutMod } from './autopilot/without-mod.ts'
