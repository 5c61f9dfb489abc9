import type en from "../en/aids";

export default {
  groups: { memory: "記憶", checks: "チェック", extras: "お楽しみ" },
  each: {
    summaries: { name: "要約", hint: "入りきらなくなった古いターンをまとめます。" },
    recall: { name: "想起", hint: "同じ言葉が出てきたとき、昔のメッセージを思い出します。" },
    meaning: {
      name: "意味による想起",
      hint: "言い回しが違っても見つけます。初回だけhuggingface.coから小さなモデルをダウンロードします。",
    },
    ledger: { name: "台帳", hint: "記録係が毎ターン、人物・場所・事実を手帳に書き留めます。" },
    referee: { name: "審判", hint: "返答を読み、ステータスを本文に合わせます。" },
    continuity: {
      name: "整合性",
      hint: "台帳と矛盾する返答を指摘します。「厳格」では、確認が済むまで返答を表示せず、矛盾があれば書き直します。",
    },
    auditor: { name: "校閲", hint: "気づきにくい矛盾がないか、モデルが返答を読みます。" },
    suggestions: { name: "行動の提案", hint: "返答のあとに、次の行動をいくつか提案します。" },
    illustrations: { name: "挿絵", hint: "頼んだときに、場面やアイテムを描きます。" },
  },
  settings: { on: "オン", off: "オフ", flag: "指摘", strict: "厳格" },
  automatic: (setting: string) => `自動（${setting}）`,
  automatically: (setting: string, why: string) => `${why}、自動では「${setting}」です。`,
  why: {
    "no-model": "モデルが未選択のため",
    paid: "この接続先は料金がかかることがあるため",
    embedded: "このコンピューターのモデルは無料のため",
    "own-server": "自分のサーバーは無料のため",
    "writes-directives": "語り手が自分でステータスを管理できるため",
    "no-call": "モデルを呼び出さないため",
    "downloads-anyway": "語り手も同じサイトから取得するため",
    download: "選ぶまで何もダウンロードしないため",
    optional: "お好みで使う機能のため",
  },
  needs: (aid: string) => `「${aid}」がオンのときだけ働きます。`,
  needsModel: "モデルを選ぶと使えます。",
  strictOnTiny:
    "極小モデルは、矛盾のないところにも矛盾を見つけがちです。「厳格」では問題のない返答まで書き直されることがあります。「指摘」なら自分で判断できます。",
  preparing: "補助機能のモデルを準備中",
  needsImages: "専用の画像モデルが必要です。",
  model: "モデル：",
  modelFor: (aid: string) => `モデル：${aid}`,
  paid: "有料",
  paidFor: (call: string) => `${call}（有料）`,
  callers: {
    narrator: "語り手",
    referee: "審判",
    observer: "記録係",
    auditor: "校閲",
    suggester: "行動の提案",
    summarizer: "ときどき要約",
    illustrator: "頼んだときに挿絵",
  },
  callsATurn: (count: number) => `モデルの呼び出しは1ターンに${count === 1 ? "" : "約"}${count}回`,
  calls: (each: string[], besides: string[]) =>
    `：${each.join("、")}。${besides.length ? `ほかに、${besides.join("、")}。` : ""}`,
  noCalls: "語り手がまだ選ばれていません。「自動」の内容は語り手によって決まります。",
} satisfies typeof en;
