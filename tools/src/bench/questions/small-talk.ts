// Everyday sentences that fill a conversation around its facts. They share many words with the questions, and answer none.

export interface SmallTalk {
  /** A sentence is one of each list, in this order. */
  prompt: string[][]
  reply: string[][]
  /** Prompts that refer to nothing earlier. */
  unrelated: string[]
}

const list = (text: string): string[] => text.split('|')

export const SMALL_TALK: Record<'en' | 'zh', SmallTalk> = {
  en: {
    prompt: [
      list('Today |This morning |Last night |On the train |After work |At the weekend |Before the meeting |On Friday '),
      list(
        'I |my sister |my friend |my father |the designer |a customer |our teacher |the doctor |the worker next door ',
      ),
      list(
        'asked about |wanted to move |kept |failed to find |complained about |forgot the name of |chose |had to pay for |set up |stopped using |fixed |was learning about ',
      ),
      list(
        'a book.|the keys.|a test.|the water bill.|some wine.|the address.|a button.|the rent.|a new colour.|the timetable.|a session at the gym.|the board games.|an invoice.|a memory card.|a cat video.|the garden.|a journey.|the export.',
      ),
    ],
    reply: [
      list('That makes sense. |I see why. |Good to hear. |That sounds tiring. |Thanks for telling me. |Oh dear. '),
      list('I would suggest |You could try |It may help to start |My advice is |Nothing stops you from '),
      list(
        'going for a run|writing it down|setting a day for it|asking how much it is|taking a short walk|leaving it until later|a simpler plan',
      ),
      list('.|, when you have the time.|, and then see what went wrong.|. What would you like to do next?'),
    ],
    unrelated: list(
      "Good morning!|Thanks, that helps.|I am so tired today.|Tell me a joke.|What should I cook tonight?|Go on.|It is raining again.|Can you explain how tides work?|I have a headache.|Write a haiku about autumn.|Run the tests again.|My sister just rang, one moment.|I need a new phone charger.|How do I boil an egg?|The train is late as usual.|Let's talk about something else.|I watched a film about space last night.|Rename that variable.|What is the capital of Peru?|I bought a red shirt.",
    ),
  },
  zh: {
    prompt: [
      list('今天|早上|昨晚|在地铁上|下班以后|周末|开会之前|周五'),
      list('我|我妹妹|我朋友|我爸|设计师|一个客户|老师|医生|房东'),
      list('问起了|想搬走|收好了|没找到|抱怨了|忘了|选了|花钱买了|设置了|不用|修好了|在学着用'),
      list(
        '一本书。|钥匙。|数据。|水费单。|点心。|地址。|一个按钮。|新的颜色。|时间表。|停车位。|发票。|猫的视频。|旅行箱。|合同。',
      ),
    ],
    reply: [
      list('有道理。|我明白原因了。|那就好。|听起来挺累的。|谢谢你告诉我。|哎呀。'),
      list('我的建议是|你可以试试|不妨先|也许可以'),
      list('出去跑一跑|把它写下来|定一个时间|问问要多少钱|散散步|以后再说|换个简单的办法'),
      list('。|，等有空的时候。|，再看看哪里失败了。|。接下来想做什么？'),
    ],
    unrelated: list(
      '早上好！|谢谢，帮大忙了。|今天好累。|讲个笑话吧。|晚上吃什么好？|继续。|又下雨了。|潮汐是怎么形成的？|我有点头疼。|写一首关于秋天的诗。|再跑一遍测试。|妹妹来电话了，等一下。|我得买个充电器。|鸡蛋要煮几分钟？|地铁又晚点了。|聊点别的吧。|昨晚看了一部太空电影。|把那个变量改个名。|秘鲁的首都是哪里？|我买了一件红衬衫。',
    ),
  },
}
