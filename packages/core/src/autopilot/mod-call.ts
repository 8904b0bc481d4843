import { type GateState, readGateState, writeGateState } from '@forge/history'
import type { Runtime, Session } from '@forge/runtimes'
import { Forge } from '../forge.ts'
import { withGateState } from '../gate/lock.ts'
import type { Environment } from '../request.ts'
import { withSession } from '../sessions/scan.ts'
import type { Report } from './protocol.ts'
import { type Standing, standingOf } from './standing.ts'

/** What one report from the mod is worked with. */
export class ModCall {
  readonly forge: Forge
  readonly report: Report
  readonly file: { runtime: Runtime; path: string }

  constructor(report: Report, env: Environment | undefined) {
    this.forge = new Forge({ env, cwd: report.project })
    this.report = report
    this.file = { runtime: this.forge.runtimeNamed(report.runtime), path: report.session.path }
  }

  read<T>(use: (session: Session) => T): T {
    return withSession(this.file, use)
  }

  state(): GateState {
    return readGateState(this.forge.home, this.report.session.id)
  }

  standing(): Standing {
    return standingOf(this.forge, this.report.project, this.state())
  }

  /** Under the lock that the hook takes, and not at all when it would change nothing. */
  async update(change: (state: GateState) => GateState): Promise<void> {
    const { id } = this.report.session
    const changed = (state: GateState): GateState => ({ ...state, ...change(state) })
    const seen = this.state()
    if (JSON.stringify(changed(seen)) === JSON.stringify(seen)) return
    await withGateState(this.forge, id, (state) => writeGateState(this.forge.home, id, changed(state)))
  }

  remember(change: GateState['autopilot']): Promise<void> {
    return this.update(({ autopilot }) => ({ autopilot: { ...autopilot, ...change } }))
  }
}
