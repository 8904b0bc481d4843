// Words that say nothing of a question's subject. Pronouns and question words are among them, which a usual short list lacks.

const ENGLISH = `a about again all also am an and any are as at be been being but by can could did do does don't for from had has
have he her hers him his how i i'd i'll i'm i've if in into is it it's its just me my of on or our ours please she should so some
than that the their them then there these they this those to us was we were what what's when where which who whom whose why will
with would you your yours`

const CHINESE = `的 了 吗 呢 吧 啊 呀 是 在 有 和 与 或 也 都 就 还 又 把 被 给 对 从 到 过 着 得 地 我 你 您 他 她 它 我们 你们 他们 她们
咱们 我的 你的 他的 她的 这 那 这个 那个 这些 那些 一个 个 什么 什么时候 时候 哪 哪个 哪些 哪里 哪儿 谁 怎么 怎样 怎么样 如何 为什么 多少 几
是不是 有没有 请 请问 一下 来着 嗎 什麼 怎麼 為什麼 我們 你們 他們 這 這個 那個 哪裡 誰 時候`

export const STOP_WORDS: ReadonlySet<string> = new Set(`${ENGLISH} ${CHINESE}`.split(/\s+/))
