// Words that say nothing of a question's subject. Pronouns and question words are among them, which a usual short list lacks.

const ENGLISH = `a about again all also am an and any are as at be been being but by can could did do does don't for from had has
have he her hers him his how i i'd i'll i'm i've if in into is it it's its just me my of on or our ours please she should so some
than that the their them then there these they this those to us was we were what what's when where which who whom whose why will
with would you your yours`

const CHINESE = `的 了 吗 呢 吧 啊 呀 是 在 有 和 与 或 也 都 就 还 又 把 被 给 对 从 到 过 着 得 地 我 你 您 他 她 它 我们 你们 他们 她们
咱们 我的 你的 他的 她的 这 那 这个 那个 这些 那些 一个 个 什么 什么时候 时候 哪 哪个 哪些 哪里 哪儿 谁 怎么 怎样 怎么样 如何 为什么 多少 几
是不是 有没有 请 请问 一下 来着 嗎 什麼 怎麼 為什麼 我們 你們 他們 這 這個 那個 哪裡 誰 時候`

export const STOP_WORDS: ReadonlySet<string> = new Set(`${ENGLISH} ${CHINESE}`.split(/\s+/))

const CHATTER = `ahead alright anything back bye call called carry come continue cool day did doing done else fine get give go going good
goodnight got great hello hey hi know let let's like look looks make mean more morning much name need next nice night no not now ok okay
one really remember right said say see something sorry sound sounds still sure take talk tell thank thanks thing think time today told
tomorrow tonight try very wait want well yeah yes yet
好 好的 好吧 行 可以 继续 谢谢 晚安 早安 早上 晚上 你好 再见 嗯 哦 没 没有 不 不是 要 想 想想 让 说 叫 名字 知道 记得 觉得 看 看看 做 去 来 能 会
很 太 真 再 今天 明天 现在 问题 没问题 确定 等 一点 东西 事`

/** Words of everyday talk. A search looks for them, but a prompt that has no others refers to nothing. */
export const CHATTER_WORDS: ReadonlySet<string> = new Set(CHATTER.split(/\s+/))
