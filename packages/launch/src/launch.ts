import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Script } from 'node:vm'

type Require = (id: string) => unknown

/** V8 itself rejects another version's code, but knows a source only by its length. */
function cachePathOf(bundle: string): string {
  return `${bundle}.${process.versions.node}-${process.arch}-${Math.round(statSync(bundle).mtimeMs)}.cache`
}

// A cache is only ever a saving: there is none at first, and none can be kept in a folder that is read-only.
function attempt<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}

function save(script: Script, path: string): void {
  const temporary = `${path}.${process.pid}.cache`
  attempt(() => {
    writeFileSync(temporary, script.createCachedData(), { flush: true })
    renameSync(temporary, path)
  })
  attempt(() => rmSync(temporary, { force: true }))
}

/**
 * Loads a CommonJS bundle, and any that it asks for by a relative path, as `require` would. Compiling takes about as
 * long as a command's own work, and Node 20 keeps no compiled code, so this keeps it beside each bundle.
 */
export function launch<Exports>(bundle: string, builtin: Require): Exports {
  const cache = cachePathOf(bundle)
  const cachedData = attempt(() => readFileSync(cache))
  const source = `(function(exports,require,module,__dirname){${readFileSync(bundle, 'utf8')}\n})`
  const script = new Script(source, { filename: bundle, cachedData })
  // Saved last, and after a run that went well, so that it holds the functions which such a run calls.
  if (!cachedData || script.cachedDataRejected) process.once('exit', (code) => code === 0 && save(script, cache))

  const folder = dirname(bundle)
  const require: Require = (id) => (id.startsWith('.') ? launch(join(folder, id), builtin) : builtin(id))
  const module = { exports: {} }
  script.runInThisContext()(module.exports, require, module, folder)
  return module.exports as Exports
}
