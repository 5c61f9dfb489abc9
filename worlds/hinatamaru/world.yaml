# 地図と店とサイコロのある世界の見本です。画面はすべて panels と actions の宣言でできています。
# 書式は docs/worlds.md、表示は docs/state.md にあります。結末も書いてあるので、先に遊んでください。
#
# 商いと筋はルールが運ぶので、小さなモデルでも最後まで遊べます。語り手は会話と景色を受け持ちます。
format: 1
name: ひなた丸、十五夜まで
description: |
  祖母が遺したのは、小さな帆船と、無口な舵取りと、千二百匁の借金。秋の内海をめぐって安く仕入れ、高く売り、月が満ちるまでに船を取り戻す。
language: ja
tags: [交易, 冒険, 人情]
cover: art/cover.svg
theme: {accent: "#c8551b", font: serif}
player: 船頭
character: 語り手
settings: {lore_budget: 500, temperature: 0.7}

greetings:
  - name: 汐見の朝
    text: |
      八月一日。汐見の浜は、朝から塩を焼く煙で白い。

      祖母の四十九日がすんで、あなたの手もとには三つのものが残った。帆に大きな継ぎのある**ひなた丸**。その舵を四十年とってきた**源爺**。そして、証文が一枚。

      「しめて{{debt}}匁」両替屋の**お銀**は、桟橋で算盤をぱちりと鳴らした。「十五夜の月が出るまでに、この汐見へ持っておいで。できなきゃ船はもらうよ。……朝飯は食べたのかい。食べてない顔だね」

      握り飯をふたつ押しつけて、お銀は帰っていった。財布には{{money}}匁。船倉はからっぽで、猫が一匹寝ている。

      「まずは塩じゃ」源爺がもやい綱に手をかけた。「橘島か藍ノ浦へ持っていけば、ええ値がつく」
  - name: 錦町からの帰り船
    start: {place: 錦町, money: 30, hull: 7, hold: {塩: 0, 蜜柑: 0, 藍染: 0, 茶: 3, 焼き物: 0, 真珠: 0}}
    text: |
      八月一日。錦町の茶問屋に奉公して七年、あなたは今朝、暇をもらった。

      堀端に、見覚えのある継ぎだらけの帆が来ていたからだ。亡くなった祖母の船、**ひなた丸**。舵取りの**源爺**は、挨拶のかわりに文を突き出した。

      『貸し金{{debt}}匁。十五夜の月の出までに汐見へ持参のこと。遅れれば船をもらう。追って、夜の海は冷えるから腹巻をすること。両替屋 **お銀**』

      店の主人は、餞別だと言って茶を三荷も積んでくれた。財布には{{money}}匁。茶箱の上では、もう猫が寝ている。

      「来る途中で、ちいと岩をこすった」源爺は目をそらした。「藍ノ浦へ寄ろう。船大工がおるし、茶も高う売れる」

# 語り手に伝えること。いつも送るものは短くしておきます。
entries:
  narrator: |
    あなたは、江戸のころに似た内海の、明るい人情話の語り手。{{user}}は祖母の形見の帆船ひなた丸で商いをし、十五夜までに汐見のお銀へ借金を返す。舵取りの源爺と、猫の大福が一緒。
    {{user}}の言葉や行動を勝手に決めない。売り買い、値段、移動、日付は書かれたとおりにし、自分では動かさない。景色、食べ物、人との会話は自由にふくらませる。
  voice:
    place: post
    text: |
      日本語で、続きを三、四文で語る。{{user}}を「あなた」と呼ぶ。
  gen:
    keywords: [源爺, 源じい, 舵]
    text: 源爺は七十の舵取り。無口で照れ屋。「〜じゃ」と話す。天気は膝で読む。
  gin:
    if: place == "汐見"
    text: ここは塩田の町。両替屋のお銀は六十すぎ、口は悪いが世話焼き。「〜だよ」「〜かい」と話す。祖母の幼なじみ。
  konatsu:
    if: place == "橘島" or mate
    text: 小夏は橘島の蜜柑農家の娘、十六。暗算が得意で物おじしない。「うち」「〜やけん」と話す。{{if mate}}今は船の帳場係。{{/if}}
  ainoura:
    if: place == "藍ノ浦"
    text: ここは紺屋と船大工の町。みな爪が青く、声が大きい。名物は鯛めし。
  hotaru:
    if: place == "窯崎"
    text: ここは登り窯の町。花火師の蛍は二十五、いつも煤だらけの娘。火の話になると早口。月の色の花火を作りたい。
  tsuru:
    if: place == "錦町"
    text: ここは城下町。鶴翁は茶問屋の隠居で、器に目がない。「〜ですな」と話し、下手な句を詠む。
  hoshi:
    if: place == "星ヶ島"
    text: ここは海女の島。頭のお浜は豪快な人で、源爺が四十年思いつづけた相手。
  daifuku:
    keywords: [猫, ねこ, 大福]
    text: 大福は白くて丸い船猫。鼠は捕らない。いちばん高い荷の上で寝る。
  grandmother:
    keywords: [祖母, ばあ, 婆, おひな]
    text: 祖母のおひなは、困った人に荷をただで分けてしまう船頭だった。口癖は「損して笑え、儲けて奢れ」。

variables:
  money: {name: 手持ち, start: 100, min: 0, icon: 🪙, pinned: true, ai: read}
  debt: {name: 借金, start: 1200, min: 0, icon: 📜, ai: read}
  day: {name: 八月の日付, start: 1, min: 0, max: 15, icon: 🌙, color: "#c9971c", pinned: true, ai: read}
  hull: {name: 船の具合, start: 10, min: 0, max: 10, icon: ⛵, color: "#3d8b6e", pinned: true, ai: hidden}
  place: {name: 港, options: [汐見, 橘島, 藍ノ浦, 窯崎, 錦町, 星ヶ島], pinned: true, ai: read}
  weather: {name: 空模様, options: [晴れ, 追い風, 霧, 時化], icon: 🌤️, ai: read}
  rumour: {name: うわさ, start: "", icon: 💬, ai: hidden, if: rumour != ""}
  hold: {name: 積み荷, start: {塩: 0, 蜜柑: 0, 藍染: 0, 茶: 0, 焼き物: 0, 真珠: 0}, ai: read}
  # 語り手が動かせるのはこれだけ。よいモデルなら、言葉を尽くすことでも縁が深まります。
  bonds:
    name: ご縁
    start: {源爺: 0, お銀: 0}
    guide: 心のこもった言葉をかけた相手だけ1上げる。
    fields:
      "*": {min: 0, max: 5, max_change: 1}

  # ここから下は裏方。`<<: *works` は、`&works` と印をつけた設定のくり返しです。
  room: {start: 6, <<: &works {ai: hidden, show: none}}
  load: {name: 船倉, formula: hold.塩 + hold.蜜柑 + hold.藍染 + hold.茶 + hold.焼き物 + hold.真珠, <<: *works}
  mate: {start: false, <<: *works}      # 小夏が乗っている
  chart: {start: false, <<: *works}     # 星ヶ島への潮を知っている
  fireworks: {start: false, <<: *works} # 蛍の花火ができた
  talked: {start: false, <<: *works}    # 今日はもう話しこんだ
  haggled: {start: false, <<: *works}   # 今日はもう掛け合った
  gifted: {start: [], <<: *works}
  dice: {start: 0, <<: *works}
  lot: {start: 0, <<: *works}           # いま売り買いする数と、
  total: {start: 0, <<: *works}         # その代金
  good: {start: "", <<: *works}
  who: {start: "", <<: *works}
  heading: {start: "", <<: *works}
  line: {start: "", <<: *works}
  receipts: {start: {sold: "", bought: ""}, <<: *works}
  boom: {start: {place: "", good: ""}, <<: *works}

  # 相場。worth は産地での値で、よその港では rate 倍、それを欲しがる港ではもっと高く売れます。
  worth: {start: {塩: 14, 蜜柑: 18, 藍染: 24, 茶: 28, 焼き物: 30, 真珠: 50}, <<: *works}
  rate: {start: 1, <<: *works}
  cost: {start: 0, <<: *works}
  price: {start: {塩: 0, 蜜柑: 0, 藍染: 0, 茶: 0, 焼き物: 0, 真珠: 0}, <<: *works}
  ports:
    <<: *works
    start:
      汐見: {makes: 塩, wants: [藍染, 茶], exits: [橘島, 藍ノ浦], host: お銀, likes: 蜜柑, yard: true, sold: -9}
      橘島: {makes: 蜜柑, wants: [塩, 焼き物], exits: [汐見, 窯崎, 星ヶ島], host: 小夏, likes: 藍染, yard: false, sold: -9}
      藍ノ浦: {makes: 藍染, wants: [塩, 茶], exits: [汐見, 窯崎, 錦町], host: "", likes: "", yard: true, sold: -9}
      窯崎: {makes: 焼き物, wants: [蜜柑, 藍染], exits: [橘島, 藍ノ浦, 錦町, 星ヶ島], host: 蛍, likes: 真珠, yard: false, sold: -9}
      錦町: {makes: 茶, wants: [焼き物, 真珠], exits: [藍ノ浦, 窯崎], host: 鶴翁, likes: 焼き物, yard: false, sold: -9}
      星ヶ島: {makes: 真珠, wants: [蜜柑, 茶], exits: [橘島, 窯崎], host: "", likes: "", yard: false, sold: -9}
  here: {type: object, formula: "ports[place]", <<: *works}
  exits: {type: list, formula: 'here.exits - if(chart, [], ["星ヶ島"])', <<: *works}
  company:
    <<: *works
    type: list
    formula: (["源爺"] + if(mate, ["小夏"], []) + ([here.host] - ["", if(mate, "小夏", "")]))
  affordable: {formula: "min(3, room - load, floor(money / max(cost, 1)))", <<: *works}
  helm: {formula: 'if(chart, 1, 0) + if(weather == "追い風", 2, if(weather == "霧", -1, if(weather == "時化", -5, 0)))', <<: *works}
  # 「売る」のボタンに値段をのせるため、品名と値をつないだ選択肢を作ります。
  offers:
    <<: *works
    type: list
    formula: if(hold.塩 and price.塩, ["塩 " + price.塩 + "匁"], [])
      + if(hold.蜜柑 and price.蜜柑, ["蜜柑 " + price.蜜柑 + "匁"], [])
      + if(hold.藍染 and price.藍染, ["藍染 " + price.藍染 + "匁"], [])
      + if(hold.茶 and price.茶, ["茶 " + price.茶 + "匁"], [])
      + if(hold.焼き物 and price.焼き物, ["焼き物 " + price.焼き物 + "匁"], [])
      + if(hold.真珠 and price.真珠, ["真珠 " + price.真珠 + "匁"], [])

  # 押された選択肢も、打ちこまれた文も words に入れて、同じ式で名前を拾います。
  words: {start: "", <<: *works}
  spoken: {start: false, <<: *works}
  named_goods:
    <<: *works
    type: list
    formula: if("塩" in words, ["塩"], [])
      + if(mentions(words, ["蜜柑", "みかん", "ミカン"]), ["蜜柑"], [])
      + if("藍染" in words, ["藍染"], [])
      + if("茶" in words, ["茶"], [])
      + if(mentions(words, ["焼き物", "焼物"]), ["焼き物"], [])
      + if("真珠" in words, ["真珠"], [])
  named_cargo: {type: list, formula: "named_goods - [here.makes]", <<: *works}
  # 出てきた港のうち、今いる港でないもの。
  named_ports:
    <<: *works
    type: list
    formula: (if("汐見" in words, ["汐見"], []) + if("橘" in words, ["橘島"], [])
      + if(mentions(words, ["藍ノ浦", "藍の浦"]), ["藍ノ浦"], []) + if("窯崎" in words, ["窯崎"], [])
      + if("錦" in words, ["錦町"], []) + if(mentions(words, ["星ヶ島", "星が島"]), ["星ヶ島"], [])) - [place]
  # 問いかけと打ち消しでは、何も起こしません。
  meant:
    <<: *works
    type: flag
    formula: not mentions(words, ["？", "?", "ない", "ません", "やめ", "べきか", "ようか", "うかな", "ますか", "いくら"])

  # 話しこむたびに、その人の話を頭からひとつ使います。最後のひとつはくり返します。
  tales:
    ai: hidden
    player: hidden
    start:
      源爺:
        - 「わしの膝は空より正直でな。時化の日は、港で荷揚げでも手伝うとれ」源爺は膝をさすった。「おひなさんは聞かんかった。帆の継ぎは、その数じゃ」
        - 源爺の煙草入れから、小さな真珠がひと粒ころげ出た。「……拾うたんじゃ」四十年磨いたような艶だった。大福が前足を出し、生まれてはじめて叱られた。
        - 「返事を、しそびれた人がおる」夕凪の海を見たまま、源爺が言った。「次の船で来る、と言うてな。その次の船というのを、まだ出しとらん」
        - 源爺は黙って、あなたの手に舵を握らせた。しばらくして「うむ」と言った。この人の、いちばん上等な褒め言葉である。
      お銀:
        - 「油を売りに来たのかい。うちは買わないよ」そう言いながら、お銀は座布団を出し、茶を出し、羊羹まで出した。「昔は、おひなが初物の蜜柑を持ってきたもんだけどね」
        - 「あの借金はね、不漁の年に、おひなが島じゅうへ米を配った代金さ」お銀は算盤の埃を払った。「馬鹿だろう。貸したほうも、たいがいだけど」
        - 「棒引きにしてやろうと言ったら、あいつ、怒ってね。返しに来る用がなくなるじゃないか、だとさ」お銀は横を向いた。「今日は煙が目にしみるね」
        - 「痩せたんじゃないかい」お銀はあなたの袂に、勝手に煎餅を詰めた。「これは貸しじゃないよ」
      小夏:
        - 「その船、帳面つけとらんやろ。顔に書いてある」小夏は蜜柑をむきながら言った。「うち、島の勘定はぜんぶ済ませてしもうた。藍染の前掛けしめて、よその港で商いするんが夢なんよ」
        - 「父ちゃんがな、行きたきゃ算盤で負かしてみい、言うけん」小夏は蜜柑を半分くれた。「ゆうべ負かした。三べん」
        - 「港ごとに、欲しいもんは決まっとる。けど、売ったばかりの港へすぐ戻っても安いんよ」小夏は帳面を閉じた。「海って、大きな算盤やねえ」
        - 小夏は島の父親に文を書いている。のぞくと、半分が数字だった。「元気です、いう意味よ」
      蛍:
        - 「赤は出る。青も出る。でも月の色が出ないの」蛍は焦げた前髪をかき上げた。「師匠の帳面には、真珠を挽いて混ぜろって。星ヶ島の。年寄りの船乗りなら、行き方を知ってるはずなんだけど」
        - 「花火って、残らないでしょう。そこがいいの」蛍は線香花火を一本くれた。「残らないから、みんな隣の人の顔を見るのよ」
        - ぽん、と小屋の奥で音がした。「今のは成功」と蛍は言った。もう一度、ぽん。「今のは逃げて」
      鶴翁:
        - 「名月や、ああ名月や、茶がうまい。……どうですかな」返事に困っていると、鶴翁は嬉しそうに笑った。「正直なお顔だ。窯崎の焼き物でもあれば、もっとうまいのですがな」
        - 「わしも若いころ、船が沈みましてな。そのとき拾ってくれたのが、継ぎだらけの帆の船で」鶴翁は堀のほうを見た。「礼は次に会ったとき、と言われたきりです」
        - 「秋の海、行って帰って、また行って」鶴翁は筆を置いた。「これは、わりによいのではありませんかな」

panels:
  - {type: text, variable: money, format: "{{value}}匁"}
  - {type: text, variable: debt, format: "{{value}}匁"}
  - {type: bar, variable: day}
  - type: map
    variable: place
    name: 海図
    icon: 🧭
    travel: sail
    places:
      汐見: {at: [0, 1], icon: 🏠, links: [橘島, 藍ノ浦], description: 名産は塩。藍染と茶が高く売れる。船大工がいる。}
      橘島: {at: [1, 2], icon: 🍊, links: [窯崎], description: 名産は蜜柑。塩と焼き物が高く売れる。}
      藍ノ浦: {at: [1, 0], icon: art/indigo.svg, links: [窯崎, 錦町], description: 名産は藍染。塩と茶が高く売れる。船大工がいる。}
      窯崎: {at: [2, 1], icon: 🏺, links: [錦町], description: 名産は焼き物。蜜柑と藍染が高く売れる。}
      錦町: {at: [3, 0], icon: 🏯, description: 名産は茶。焼き物と真珠が高く売れる。}
      星ヶ島: {at: [3, 2], icon: 🐚, links: [橘島, 窯崎], if: chart, description: 名産は真珠。蜜柑と茶が高く売れる。}
  - {type: bar, variable: hull}
  - {type: bar, variable: load, max: room, icon: 📦, color: "#a9743a"}
  - type: grid
    variable: hold
    columns: 3
    slots: 3
    actions: [gift]
    items:
      塩: {icon: art/salt.svg, description: 汐見の焼き塩。橘島と藍ノ浦で高い。}
      蜜柑: {icon: 🍊, description: 橘島の早生。窯崎で高い。}
      藍染: {icon: art/indigo.svg, description: 藍ノ浦の反物。汐見と窯崎で高い。}
      茶: {icon: 🍵, description: 錦町の銘茶。汐見と藍ノ浦で高い。}
      焼き物: {icon: 🏺, description: 窯崎の器。橘島と錦町で高い。}
      真珠: {icon: 🦪, description: 星ヶ島の月の粒。錦町で高い。}
  - type: relationships
    variable: bonds
    icon: 🪢
    actions: [talk]
    tiers: {顔見知り: 0, なじみ: 1, 気が合う: 3, 身内同然: 5}
    people:
      源爺: {description: ひなた丸の舵取り。何か隠している。}
      お銀: {description: 汐見の両替屋。口は悪い。}
      小夏: {description: 橘島の算盤娘。}
      蛍: {description: 窯崎の花火師。}
      鶴翁: {description: 錦町のご隠居。}

actions:
  buy:
    label: "{{here.makes}}を{{affordable}}荷仕入れる（一荷{{cost}}匁）"
    if: affordable > 0
  haggle:
    label: 値を掛け合う（{{if mate}}5{{else}}7{{/if}}以上）
    if: not haggled
  repair:
    label: 船を直す（30匁）
    if: here.yard and hull < 10 and money >= 30
  work:
    label: 荷揚げを手伝う（一日）
    if: day < 15
  ledger: 商い帳
  repay:
    label: お銀に{{debt}}匁を返す
    if: place == "汐見" and debt > 0 and money >= debt
  moonrise:
    label: 十五夜の月を待つ
    if: day == 15 or (debt == 0 and place == "汐見")
  sell: {label: 売る, choose: offers}
  gift:
    label: "{{here.host}}に贈る"
    if: here.host != "" and here.host not in gifted and hold[here.likes] > 0
    choose: "[here.likes]"
  talk: {label: 話しこむ, if: not talked, choose: company}
  sail: {label: "船を出す（{{weather}}）", if: day < 15, choose: exits}

speakers:
  源爺: art/gen.svg
  お銀: art/gin.svg
  小夏: art/konatsu.svg
  蛍: art/hotaru.svg
  鶴翁: art/tsuru.svg

# 上から見て、条件の合う最初の一枚が出ます。
backgrounds:
  moon: {source: art/moon.svg, default: true, ai: false, if: day == 15}
  storm: {source: art/storm.svg, default: true, ai: false, if: weather == "時化"}
  shiomi: {source: art/shiomi.svg, default: true, ai: false, if: place == "汐見"}
  tachibana: {source: art/tachibana.svg, default: true, ai: false, if: place == "橘島"}
  ainoura: {source: art/ainoura.svg, default: true, ai: false, if: place == "藍ノ浦"}
  kamasaki: {source: art/kamasaki.svg, default: true, ai: false, if: place == "窯崎"}
  nishiki: {source: art/nishiki.svg, default: true, ai: false, if: place == "錦町"}
  hoshi: {source: art/hoshi.svg, default: true, ai: false, if: place == "星ヶ島"}

audio:
  tracks:
    theme: {type: bgm, sound: "builtin:calm", volume: 0.5, ai: false}
    waves: {type: ambient, sound: "builtin:sea", volume: 0.5, ai: false}
    rain: {type: ambient, sound: "builtin:rain", volume: 0.6, ai: false}
    kiln: {type: ambient, sound: "builtin:fire", volume: 0.4, ai: false}
    crickets: {type: ambient, sound: "builtin:night", volume: 0.6, ai: false}
    coin: {type: sfx, sound: "builtin:coin", ai: false}
    chime: {type: sfx, sound: "builtin:chime", ai: false}
    crash: {type: sfx, sound: "builtin:hit", ai: false}
    bell: {type: sfx, sound: "builtin:bell", ai: false}
  playlist: [theme]
  music:
    - {track: waves}
    - {track: rain, if: weather == "時化"}
    - {track: kiln, if: place == "窯崎"}
    - {track: crickets, if: day == 15}

rules:
  # ---- ボタンと言葉。どちらも同じ出来事を起こすので、結果は一度書くだけですみます。 ----

  pressed: {when: action *, then: ['words = if(event.name in ["sell", "talk", "sail"], choice, "")', spoken = false]}
  typed: {when: player says anything, then: [words = event.text, spoken = true]}

  try_haggle: {when: [action haggle, player says "値切" or "掛け合" or "まけて" or "交渉"], then: [emit: haggle]}
  try_gift: {when: [action gift, player says "贈" or "あげる" or "渡す" or "差し入れ"], then: [emit: gift]}
  try_sell: {when: [action sell, player says "売る" or "売ろう" or "売ります" or "売りたい" or "売って" or "売り払"], then: [emit: sell]}
  try_buy: {when: [action buy, player says "買う" or "買おう" or "買います" or "買いたい" or "買って" or "仕入れ"], then: [emit: order]}
  # 「塩を売って蜜柑を買う」と書かれたら、売って空いた船倉と銀で買えるよう、一拍おきます。
  order: {when: event order, then: [emit: buy]}
  try_talk: {when: [action talk, player says "話す" or "話し" or "話そう" or "話を"], then: [emit: talk]}
  try_repair: {when: [action repair, player says "直す" or "直して" or "修理"], then: [emit: repair]}
  try_repay: {when: [action repay, player says "を返す" or "を返し" or "返済"], then: [emit: repay]}
  try_work: {when: [action work, player says "荷揚げ" or "働く" or "風待ち" or "一日待"], then: [emit: work]}
  try_sail:
    when: [action sail, player says "行く" or "行こう" or "行きます" or "向か" or "渡る" or "戻" or "帰" or "出航" or "出港" or "船を出"]
    then: [emit: sail]
  # 結末が語り手の返事よりあとに来るようにします。
  try_moonrise: {when: [action moonrise, player says "月を待" or "月見"], after_reply: true, then: [emit: moonrise]}

  help:
    when: [story starts, player says "遊び方" or "ヒント" or "どうすれば"]
    then:
      - title: 商いの心得
        notify: |
          名産を仕入れ、それを欲しがる港で売ります（祖母の商い帳に書いてあります）。売り買いは一度に三荷まで、船旅は一日、話しこめるのは日に一人。ボタンのほか、「塩を買う」「橘島へ行く」「源爺と話す」と書いても進みます。
  ledger:
    when: [action ledger, player says "商い帳" or "相場"]
    then:
      - style: story
        notify: |
          祖母の商い帳。丸い字で、こう書いてある。

          | 港 | 名産 | 高く売れる品 |
          |---|---|---|
          | 汐見 | 塩 | 藍染、茶 |
          | 橘島 | 蜜柑 | 塩、焼き物 |
          | 藍ノ浦 | 藍染 | 塩、茶 |
          | 窯崎 | 焼き物 | 蜜柑、藍染 |
          | 錦町 | 茶 | 焼き物、真珠 |{{if chart}}
          | 星ヶ島 | 真珠 | 蜜柑、茶 |{{/if}}

          『元手ができたら、値の張る品を積むこと。時化には出ないこと（わたしは出た）。人とは、よく話すこと』

  # ---- 店。地の品は買い取らないので、日を使わずに儲けることはできません。 ----

  market:
    when: [story starts, event market]
    then:
      - rate = if(day - ports[place].sold <= 2, 0.85, 1.1)
      - cost = round(worth[ports[place].makes] * (0.9 + random() * 0.2))
      - price.塩 = round(worth.塩 * (rate + random() * 0.2))
      - price.蜜柑 = round(worth.蜜柑 * (rate + random() * 0.2))
      - price.藍染 = round(worth.藍染 * (rate + random() * 0.2))
      - price.茶 = round(worth.茶 * (rate + random() * 0.2))
      - price.焼き物 = round(worth.焼き物 * (rate + random() * 0.2))
      - price.真珠 = round(worth.真珠 * (rate + random() * 0.2))
      - price[here.wants[0]] = round(price[here.wants[0]] * 1.6)
      - price[here.wants[1]] = round(price[here.wants[1]] * 1.6)
      - price[here.makes] = 0
      - emit: opened
  glut:
    when: event opened
    if: rate < 1
    then:
      - {notify: この港では売ったばかり。荷がだぶついて、今日は値が安い。, style: warning}
  boom:
    name: うわさの高値
    when: event opened
    if: place == boom.place
    then:
      - price[boom.good] = round(price[boom.good] * 1.4)
      - {notify: "うわさは本当だった。{{boom.good}}が一荷{{price[boom.good]}}匁。", style: success}
      - boom.place = ""
      - rumour = ""
  rumour:
    name: 港のうわさ
    when: event opened
    if: day in [2, 6, 10]
    then:
      - boom.place = pick(["汐見", "橘島", "藍ノ浦", "窯崎", "錦町"] - [place])
      - boom.good = pick(ports[boom.place].wants - ["真珠"])
      - rumour = boom.place + "で" + boom.good + "が品薄"
      - style: story
        notify: "{{random::湯屋::茶店::桟橋}}で耳寄りな話を聞いた。**{{rumour}}**で、いつもより高く売れるらしい。"

  haggle:
    when: event haggle
    if: meant and not haggled
    then:
      - haggled = true
      - dice = roll("2d6")
      - rate = if(dice >= if(mate, 5, 7), 1.1, 0.9)
      - cost = round(cost / rate)
      - 'price = {塩: round(price.塩 * rate), 蜜柑: round(price.蜜柑 * rate), 藍染: round(price.藍染 * rate),
        茶: round(price.茶 * rate), 焼き物: round(price.焼き物 * rate), 真珠: round(price.真珠 * rate)}'
      - emit: haggled
  haggled:
    when: event haggled
    if: rate > 1
    then:
      - {notify: "🎲 出目は{{dice}}。今日の売り買いは一割の得。", style: success}
      - style: story
        notify: "{{if mate}}小夏の算盤が鳴りやむと、{{else}}おひなの孫だと名乗ると、{{/if}}問屋は{{random::両手を上げた::額をぴしゃりと叩いた::笑いだした}}。「かなわんなあ」"
    else:
      - {notify: "🎲 出目は{{dice}}。今日の売り買いは一割の損。", style: warning}
      - style: story
        notify: "{{random::いいところで、大福が問屋の帳面に寝そべった::勢いあまって、相手より悪い値を言ってしまった::肝心なところで、腹が鳴った}}。掛け合いは負けである。"

  sell:
    name: 売り上げ
    when: event sell
    if: meant and named_cargo and hold[named_cargo[0]] > 0
    then:
      - good = named_cargo[0]
      - lot = min(hold[good], if(mentions(words, ["一荷", "1荷", "ひとつ", "一つ"]), 1, 3))
      - total = lot * price[good]
      - hold[good] -= lot
      - money += total
      - price[good] = round(price[good] * (1 - 0.04 * lot))
      - ports[place].sold = day
      - play: coin
      - receipts.sold = good + "を" + lot + "荷、" + total + "匁で売った。"
      - {notify: "{{receipts.sold}}", style: success}
      - emit: sold
    else:
      - notify: 売るときは「塩を売る」のように品の名を。その港の名産は買い取ってもらえない。
      - tell: 何も売れていない。
  buy:
    name: 仕入れ
    when: event buy
    if: meant and affordable > 0 and (not named_goods or here.makes in named_goods)
    then:
      - lot = min(affordable, if(mentions(words, ["一荷", "1荷", "ひとつ", "一つ"]), 1, 3))
      - total = lot * cost
      - hold[here.makes] += lot
      - money -= total
      - cost = round(cost * (1 + 0.04 * lot))
      - play: coin
      - receipts.bought = here.makes + "を" + lot + "荷、" + total + "匁で仕入れた。"
      - {notify: "{{receipts.bought}}", style: success}
      - emit: bought
    else:
      - notify: ここで仕入れられるのは{{here.makes}}（一荷{{cost}}匁）。船倉は{{room}}荷のうち{{load}}荷がふさがっている。
      - tell: 何も買っていない。
  # 押したボタンは語り手にも伝わります。言葉での売り買いは、ここで伝えます。
  tell_sold: {when: event sold, if: spoken, then: [tell: "{{receipts.sold}}"]}
  tell_bought: {when: event bought, if: spoken, then: [tell: "{{receipts.bought}}"]}
  repair:
    name: 船大工
    when: event repair
    if: meant and here.yard and hull < 10 and money >= 30
    then:
      - money -= 30
      - hull = 10
      - {notify: 船大工は「よう浮いとったな」と感心し、昼までに直してくれた。, style: story}

  # ---- 海と日付 ----

  sail:
    when: event sail
    if: meant and day < 15 and named_ports and named_ports[0] in exits
    then:
      - heading = named_ports[0]
      - dice = roll("2d6")
      - total = dice + helm
      - notify: 🎲 出目は{{dice}}、{{weather}}と舵の腕を入れて{{total}}。5以上なら無事に着く。
      - emit: voyage
  no_way:
    when: event sail
    if: meant and named_ports and (day == 15 or named_ports[0] not in exits)
    then:
      - {notify: "「今日のうちには着かん」と源爺が首を振った。船は{{place}}にとどまっている。", style: story}
  mishap:
    name: 海の難
    when: event voyage
    if: total < 5
    then:
      - hull -= if(weather == "時化", 5, 3)
      - play: crash
      - style: story
        notify: "{{random::横波がどっと舷を越えた::船底で、ごり、といやな音がした::渦に巻かれて、船が二度まわった}}。大福があなたの頭に駆けのぼる。"
      - emit: overboard
  windfall:
    name: 海の恵み
    when: event voyage
    if: total >= 11
    then:
      - money += 15
      - style: story
        notify: "{{random::大きな鯛が、自分から甲板に飛びこんできた。港で売れば::櫂を流した釣り舟を曳いてやった。お礼にと::渡し船に乗り遅れた花嫁を乗せた。ご祝儀に}}十五匁。"
  overboard:
    name: 海の難
    when: event overboard
    if: load > 0
    then:
      - good = draw(["塩", "蜜柑", "藍染", "茶", "焼き物", "真珠"], [hold.塩, hold.蜜柑, hold.藍染, hold.茶, hold.焼き物, hold.真珠])
      - hold[good] -= 1
      - {notify: "{{good}}が一荷、波にさらわれた。", style: danger}
  underway: {when: event voyage, then: [emit: landfall]}
  landfall:
    name: 船旅
    when: event landfall
    if: hull > 0
    then:
      - place = heading
      - day += 1
      - emit: arrived
      - emit: morning
    else:
      - style: story
        notify: |
          ひなた丸は最後の力で浅瀬に乗り上げ、そこで静かに横になった。みな無事だった。大福にいたっては、濡れてもいない。

          報せを聞いたお銀は、裸足で駆けてきた。あなたの頭をひとつ叩き、それから痛いほど抱きしめた。

          船板は浜の茶店になった。継ぎだらけの帆は、いい日よけである。
      - end: 浜の茶店ひなた屋。船は失ったが、団子はよく売れる。
  work:
    name: 荷揚げの駄賃
    when: event work
    if: meant and day < 15 and not named_ports
    then:
      - money += 15
      - day += 1
      - {notify: 一日、よその船の荷をかついだ。駄賃は十五匁と、熱いうどん。, style: story}
      - emit: morning
  morning:
    name: 空模様
    when: event morning
    then:
      - talked = false
      - haggled = false
      - weather = if(day == 15, "晴れ", draw(["晴れ", "追い風", "霧", "時化"], [4, 3, 2, if(weather == "時化", 0, 2)]))
      - emit: market
  storm:
    when: event market
    if: weather == "時化"
    then:
      - {notify: 時化だ。今日船を出すと、出目から5引かれる。荷揚げを手伝って待てば、明日はやむ。, style: warning}
  leaking:
    when: hull drops below 6
    if: hull > 0
    then:
      - {notify: 船底から水がしみている。汐見か藍ノ浦で直せる。, style: danger}
  waxing:
    when: event market
    if: day == 12 and debt > 0
    then:
      - style: story
        notify: 月がだいぶ丸くなった。「あと三日じゃ」と源爺が言う。「錦町からなら、汐見まで二日かかるぞ」
  full_moon:
    when: event market
    if: day == 15
    then:
      - play: bell
      - {notify: 十五夜。どの家の縁側にも、すすきと団子が出ている。商いができるのは、月の出までだ。, style: story}

  # ---- はじめての港 ----

  shiomi:
    when: event arrived
    if: place == "汐見"
    once: true
    then:
      - style: story
        title: 汐見
        image: art/shiomi.svg
        notify: 塩を焼く煙が見えると、帰ってきたという気がする。桟橋の先にお銀が立っていた。「たまたま通りかかったんだよ」その先には、海しかない。
  tachibana:
    name: 出会い
    when: event arrived
    if: place == "橘島"
    once: true
    then:
      - bonds.小夏 = 0
      - style: story
        title: 橘島
        image: art/tachibana.svg
        notify: 島より先に、香りが着いた。段々畑は空まで蜜柑である。荷を数えていると、木の上から「合うとらんよ」と声が降ってきた。**小夏**という娘だった。数え直すと、合っていなかった。
  ainoura:
    when: event arrived
    if: place == "藍ノ浦"
    once: true
    then:
      - style: story
        title: 藍ノ浦
        image: art/ainoura.svg
        notify: 浜いっぱいに干された反物が、もうひとつの海のように波打っている。「おひなさんの船じゃ！」爪の青い人たちが集まってきて、頼みもしない鯛めしが出た。大福は尻尾の先を染められた。
  kamasaki:
    name: 出会い
    when: event arrived
    if: place == "窯崎"
    once: true
    then:
      - bonds.蛍 = 0
      - style: story
        title: 窯崎
        image: art/kamasaki.svg
        notify: 登り窯の煙が、丘に何本も立っている。一本だけ桃色だ。と思う間にその下の戸が吹き飛び、煤だらけの娘が出てきた。「惜しい！」花火師の**蛍**は、十五夜に汐見で上げる玉を工夫しているという。
  nishiki:
    name: 出会い
    when: [event arrived, story starts]
    if: place == "錦町"
    once: true
    then:
      - bonds.鶴翁 = 0
      - style: story
        title: 錦町
        image: art/nishiki.svg
        notify: 白いお城の下に蔵が並び、町じゅうが茶を焙じる匂いがする。堀端で釣り糸を垂れていた隠居の**鶴翁**が、ひなた丸の帆を見て、おや、と腰を浮かせた。糸の先に、針はついていない。
  hoshigashima:
    name: 四十年目の船
    when: event arrived
    if: place == "星ヶ島"
    once: true
    then:
      - bonds.源爺 += 2
      - style: story
        title: 星ヶ島
        image: art/hoshi.svg
        notify: |
          渦をふたつかわすと、底まで透きとおった入り江に出た。岩の上で、白髪の海女が腕を組んでいる。

          「源さん。次の船で来る、言うたね」「……これが、次の船じゃ」

          お浜は海が揺れるほど笑い、それから源爺を入り江へ突き落とした。島の言葉で、おかえり、という意味だそうだ。

  # ---- ご縁。話すと1、好物を贈ると2深まり、深まると商いを助けてくれます。 ----

  listener:
    when: event talk
    then:
      - who = if(mentions(words, ["源爺", "源じい"]), "源爺", if("小夏" in words, "小夏", if("お銀" in words, "お銀",
        if("蛍" in words, "蛍", if(mentions(words, ["鶴翁", "隠居"]), "鶴翁", "")))))
      - emit: listen
  talk:
    when: event listen
    if: meant and not talked and who in company
    then:
      - talked = true
      - line = tales[who][0]
      - tales[who] = last(tales[who], max(1, len(tales[who]) - 1))
      - emit: tale
  # 隠した変数に触れるルールは名前が出ないので、縁を深めるのは別のルールにします。
  closer: {name: 話しこむ, when: event tale, then: ["bonds[who] += 1"]}
  gen_tale: {when: event tale, if: who == "源爺", then: [{notify: "{{line}}", style: story, title: 源爺, image: art/gen.svg}]}
  gin_tale: {when: event tale, if: who == "お銀", then: [{notify: "{{line}}", style: story, title: お銀, image: art/gin.svg}]}
  konatsu_tale: {when: event tale, if: who == "小夏", then: [{notify: "{{line}}", style: story, title: 小夏, image: art/konatsu.svg}]}
  hotaru_tale: {when: event tale, if: who == "蛍", then: [{notify: "{{line}}", style: story, title: 蛍, image: art/hotaru.svg}]}
  tsuru_tale: {when: event tale, if: who == "鶴翁", then: [{notify: "{{line}}", style: story, title: 鶴翁, image: art/tsuru.svg}]}
  gift:
    name: 贈りもの
    when: event gift
    if: meant and here.host != "" and here.host not in gifted and hold[here.likes] > 0
      and (not named_goods or here.likes in named_goods)
    then:
      - hold[here.likes] -= 1
      - gifted += here.host
      - bonds[here.host] += 2
      - {notify: "{{here.likes}}を一荷、{{here.host}}に贈った。包みを解く手が、途中から速くなった。", style: story}

  gen_opens_up:
    when: bonds.源爺 >= 3
    once: true
    then:
      - chart = true
      - play: chime
      - style: story
        notify: 源爺は海図を引き寄せ、何もないところに爪で印をつけた。「**星ヶ島**。真珠の島じゃ。橘島か窯崎から、わしなら渡せる。……商いのためじゃぞ」
      - {notify: 海図に星ヶ島が加わった。船旅の出目に1足される。, style: success}
  konatsu_joins:
    when: bonds.小夏 >= 2
    once: true
    then:
      - mate = true
      - play: chime
      - style: story
        notify: 船に戻ると、風呂敷包みと算盤が先に乗っていた。「帳場係の小夏です。給金は出世払いでええよ。利息はもう計算してあるけん」
      - {notify: 小夏が仲間になった。掛け合いは5以上で勝てる。, style: success}
  tsuru_invests:
    name: 鶴翁の恩返し
    when: bonds.鶴翁 >= 3
    once: true
    then:
      - room = 9
      - play: chime
      - style: story
        notify: 鶴翁が手を叩くと、大工が五人あらわれて、船倉に見事な棚を吊っていった。「おひなさんに借りた命の、利息だけでも。元金のほうは、まだ使っておりますのでな」
      - {notify: 船倉が9荷に広がった。, style: success}
  gin_relents:
    name: お銀の勘定違い
    when: bonds.お銀 >= 3
    if: debt > 0
    once: true
    then:
      - debt -= 100
      - play: chime
      - style: story
        notify: 「おや、勘定が違ってた」お銀は証文に線を引き、百匁少なく書き直した。この人が勘定を違えたことは、生まれてから一度もない。
  hotaru_succeeds:
    when: ("蛍" in gifted)
    once: true
    then:
      - fireworks = true
      - tales.蛍 = last(tales.蛍, 2)
      - play: chime
      - style: story
        notify: 蛍は真珠を惜しげもなく挽き、ひとつまみを火にくべた。小屋の中が、しんと月夜になった。「……出た」煤の頬に、白い筋が二本できた。「十五夜、汐見の沖に船を出して。あなたの船から上げたいの」

  # ---- 結末。日付は十五日で止まり、どの物語もここへ着きます。 ----

  repay:
    name: 返済
    when: event repay
    if: meant and place == "汐見" and debt > 0 and money >= debt
    then:
      - money -= debt
      - debt = 0
      - play: bell
      - style: story
        title: お銀
        image: art/gin.svg
        notify: お銀は銀を二度数え、三度目は数えるふりをした。それから証文を細く裂いて、火鉢にくべた。「これで、うちへ来る用もなくなったね」用がなくても来ます、と言うと、羊羹がいつもの倍の厚さで出た。
  # 返せるだけの銀を持って汐見で月を待てば、先に返したことになります。
  last_call:
    when: event moonrise
    if: meant and (day == 15 or (debt == 0 and place == "汐見"))
    then: [day = 15, emit: repay, emit: dusk]
  dusk: {when: event dusk, then: [emit: moon]}
  two_moons:
    when: event moon
    if: debt == 0 and fireworks and place == "汐見"
    then:
      - style: story
        notify: |
          月が出た。沖に浮かべたひなた丸の上で、蛍が火縄を振り下ろす。

          ひゅう、と細い音がのぼってゆき、空にもうひとつ、月が咲いた。真珠の色の光が、塩田にも、蜜柑の島にも、浜を埋めた人たちの顔にも降った。源爺の隣には、お浜がいる。

          「おひな、見えるかい」お銀が空に言った。「あんたの孫は、あんたより商いがうまいよ。あんたと同じくらい、馬鹿だけどね」

          損して笑え、儲けて奢れ。今夜の団子は、ぜんぶあなたの奢りである。
      - end: ふたつの月。船も、ご縁も、あなたのもの。
  own_boat:
    when: event moon
    if: debt == 0 and not (fireworks and place == "汐見")
    then:
      - style: story
        notify: |
          月が出た。海の上に、銀の道がまっすぐ一本のびている。

          あなたは甲板に団子を供えた。船板も、継ぎだらけの帆も、今夜からは誰のかたでもない。{{if mate}}小夏が新しい帳面をおろし、表紙にあなたの名を書いた。{{/if}}

          「さて、船頭」源爺が、はじめてあなたをそう呼んだ。「明日は、どっちへ行くかの」
      - end: 月の道。ひなた丸は、あなたの船になった。
  another_year:
    when: event moon
    if: debt > 0 and place == "汐見" and bonds.お銀 >= 4
    then:
      - style: story
        notify: |
          月が出た。あなたは足りない財布を、お銀の前に置いた。

          お銀は証文を月にかざし、長いこと眺めた。「いけない。十五夜とは書いたが、どの年のとは書いてないよ」

          財布が押し返されてきた。「毎月、顔を見せにおいで。蜜柑を忘れるんじゃないよ」祖母がどうして死ぬまで返し終えなかったのか、あなたは少し分かった気がした。
      - end: 来年の十五夜。借金も、ご縁のうち。
  hired_hand:
    when: event moon
    if: debt > 0 and place == "汐見" and bonds.お銀 < 4
    then:
      - style: story
        notify: |
          月が出た。算盤の珠は、どう弾いても足りなかった。

          「約束は約束だ。船はもらうよ」お銀は証文をたたんだ。「ところで、あたしは船を一艘持ってるんだが、船頭がいなくてね。給金は安いよ。猫つきだ」

          翌朝、ひなた丸はいつもどおり港を出た。帆の継ぎの隣に、両替屋の印がひとつ増えていた。
      - end: 雇われ船頭。いつかきっと、買い戻す。
  far_from_home:
    when: event moon
    if: debt > 0 and place != "汐見"
    then:
      - style: story
        notify: |
          月が出た。{{place}}で見る月は申しぶんなく丸く、汐見は海の向こうだった。

          あとで聞けば、お銀は団子をふた皿用意して、夜ふけまで桟橋にいたそうだ。船を引き取りに来た手代が、固くなったひと皿を届けてくれた。

          あなたはそれを焼いて食べた。詫びに行こう。歩いてでも。商いは、それからやり直せばいい。
      - end: よその港の月。約束の日に、帰れなかった。
