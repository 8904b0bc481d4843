import type { Recall, RecalledTurn, RecallHit } from '@forge/core'
import type { JSX } from 'preact'
import { useRef, useState } from 'preact/hooks'
import { dated } from './format.ts'
import { goTo } from './keyboard.ts'
import { languageOf, Prose } from './prose.tsx'
import type { Source } from './source.ts'
import type { Words } from './words.ts'

interface Shared {
  source: Source
  words: Words
}

type Search = { query: string } & (
  | { state: 'searching' }
  | { state: 'failed'; problem: string }
  | ({ state: 'done' } & Pick<Recall, 'hits' | 'total'>)
)

function marked(text: string, query: string): (string | JSX.Element)[] {
  const words = query
    .trim()
    .split(/\s+/)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
  return text
    .split(new RegExp(`(${words.join('|')})`, 'i'))
    .map((piece, index) => (index % 2 ? <mark key={index}>{piece}</mark> : piece))
}

function Turn({
  turn,
  words,
  read,
}: {
  turn: RecalledTurn
  words: Words
  read(from?: number, ref?: string): void
}): JSX.Element {
  const more = (from: number | undefined, label: string, ref?: string): JSX.Element => (
    <button type="button" class="link" onClick={() => read(from, ref)}>
      {label}
    </button>
  )
  return (
    <div class="turn">
      {turn.from > 0 && more(0, words.earlier)}
      {turn.messages.map(({ ref, role, text, isHit }, index) =>
        role === 'tool' ? (
          <details key={index} open={isHit}>
            <summary>{text.slice(0, 120)}</summary>
            <pre>{text}</pre>
            {text.includes(`ref ${ref} `) && more(undefined, words.showTurn, ref)}
          </details>
        ) : (
          <div key={index}>
            <h4>{words.roles[role]}</h4>
            {role === 'user' ? (
              <p class="typed" lang={languageOf(text)}>
                {text}
              </p>
            ) : (
              <Prose text={text} />
            )}
          </div>
        ),
      )}
      {turn.to < turn.length && more(turn.to, words.later)}
    </div>
  )
}

function Hit({ hit, query, source, words }: Shared & { hit: RecallHit; query: string }): JSX.Element {
  const [turn, setTurn] = useState<RecalledTurn | Error>()
  const shown = useRef(hit.ref)
  function read(from?: number, ref: string = shown.current): void {
    shown.current = ref
    void source.turn?.(ref, from).then(setTurn, setTurn)
  }
  const toggle = (): void => (source.turn ? (turn ? setTurn(undefined) : read(undefined, hit.ref)) : goTo(hit.ref))
  return (
    <li class="hit">
      <p class="facts">
        <b>{words.roles[hit.role]}</b>
        {hit.at && <span>{dated(hit.at, 'moment', words)}</span>}
        <button type="button" class="link" aria-expanded={turn !== undefined} onClick={toggle}>
          {turn ? words.less : words.showTurn}
        </button>
      </p>
      {turn instanceof Error ? (
        <p role="alert">{turn.message}</p>
      ) : turn ? (
        <Turn turn={turn} words={words} read={read} />
      ) : (
        <p lang={languageOf(hit.excerpt)}>{marked(hit.excerpt, query)}</p>
      )}
    </li>
  )
}

function statusOf(search: Search, words: Words): string {
  if (search.state !== 'done') return search.state === 'failed' ? search.problem : words.searching
  return search.total > 0 ? words.found(search.hits.length, search.total) : words.nothing
}

export function RecallBox({ lineage, source, words }: Shared & { lineage: string }): JSX.Element {
  const [search, setSearch] = useState<Search>()
  const form = useRef<HTMLFormElement>(null)
  const latest = useRef(0)

  async function submit(): Promise<void> {
    const fields = new FormData(form.current ?? undefined)
    const [query, mine] = [`${fields.get('query')}`.trim(), ++latest.current]
    setSearch(query ? { query, state: 'searching' } : undefined)
    if (!query) return
    const done = await source.recall(lineage, query, fields.has('tools')).then(
      (found): Search => ({ query, state: 'done', ...found }),
      (error: Error): Search => ({
        query,
        state: 'failed',
        problem: error instanceof TypeError ? words.offline : error.message,
      }),
    )
    if (mine === latest.current) setSearch(done)
  }
  function clear(): void {
    form.current?.reset()
    void submit()
  }
  const label = source.turn ? words.recall : words.recallEmbedded

  return (
    <search class="recall">
      <form
        ref={form}
        onSubmit={(event) => {
          event.preventDefault()
          void submit()
        }}
      >
        <input
          type="search"
          name="query"
          placeholder={label}
          aria-label={label}
          autocomplete="off"
          onInput={({ currentTarget }) => currentTarget.value === '' && submit()}
          onKeyDown={({ key, isComposing, currentTarget }) => {
            if (key !== 'Escape' || isComposing) return
            clear()
            currentTarget.blur()
          }}
        />
        <p class="facts" hidden={!search}>
          <output>{search && statusOf(search, words)}</output>
          {source.turn && (
            <label>
              <input type="checkbox" name="tools" onChange={submit} /> {words.tools}
            </label>
          )}
          <button type="button" class="link" onClick={clear}>
            {words.close}
          </button>
        </p>
      </form>
      {search?.state === 'done' && (
        <ol>
          {search.hits.map((hit) => (
            <Hit key={hit.ref + hit.role} hit={hit} query={search.query} source={source} words={words} />
          ))}
        </ol>
      )}
    </search>
  )
}
