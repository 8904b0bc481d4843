import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Script } from 'node:vm'

type Require = (id: string) => unknown

/**
 * V8 compiles a function at its first call, so a cache holds only what earlier runs called, and a hook's first run is
 * not its usual one. This share of runs adds to the cache what it lacked.
 */
const TOP_UP_SHARE = 1 / 16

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

const SEPARATOR = Buffer.from('and once more')

/**
 * V8 checks only a cache's header, and a damaged body crashes the process. So the file holds the code twice, since
 * comparing two copies takes far less time than computing a checksum.
 */
function readCache(path: string): Buffer | undefined {
  const bytes = readFileSync(path)
  const code = bytes.subarray(0, (bytes.length - SEPARATOR.length) >> 1)
  const [separator, copy] = [bytes.subarray(code.length, -code.length), bytes.subarray(-code.length)]
  return separator.equals(SEPARATOR) && copy.equals(code) ? code : undefined
}

function saveIfLarger(script: Script, path: string, size: number): void {
  const temporary = `${path}.${process.pid}.cache`
  attempt(() => {
    const code = script.createCachedData()
    if (code.length <= size) return
    writeFileSync(temporary, Buffer.concat([code, SEPARATOR, code]), { flush: true })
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
  const cachedData = attempt(() => readCache(cache))
  const source = `(function(exports,require,module,__dirname){${readFileSync(bundle, 'utf8')}\n})`
  const script = new Script(source, { filename: bundle, cachedData })
  const size = cachedData && !script.cachedDataRejected ? cachedData.length : 0
  if (size === 0 || Math.random() < TOP_UP_SHARE)
    process.once('exit', (code) => code === 0 && saveIfLarger(script, cache, size))

  const folder = dirname(bundle)
  const require: Require = (id) => (id.startsWith('.') ? launch(join(folder, id), builtin) : builtin(id))
  const module = { exports: {} }
  script.runInThisContext()(module.exports, require, module, folder)
  return module.exports as Exports
}
