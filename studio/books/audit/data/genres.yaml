# `called`: words that name it, where `*` stands for any ending. `adds`: dimensions beyond those of
# every book. `tired`: words that it wears out.
general:
  adds: [11, 14, 15, 25]
fantasy:
  called: [fantas*, magic*, sorcer*, myth*, fairy*, fable*, dragon*, romantasy, isekai, 奇幻, 魔幻, 魔法, 西幻, 玄幻, 神话, 神話, 童话, 异世界, 異世界, ファンタジー]
  adds: [4, 11, 14, 15, 18, 25]
  tired: [eldritch, ethereal, arcane, otherworldly, thrummed, 毁天灭地, 神秘莫测]
progression:
  called: [litrpg, lit rpg, gamelit, progression, cultivat*, xianxia, xuanhuan, wuxia, martial*, dungeon*, superhero*, 玄幻, 仙侠, 仙俠, 修仙, 修真, 武侠, 武俠, 系统, 网游, 游戏, 升级, 爽文, 无限流, 异能]
  adds: [4, 5, 11, 13, 14, 15, 18]
  tired: [surged, sneered, courting death, terrifying aura, 冷笑, 蝼蚁, 暴涨, 恐怖如斯, 轰然]
science-fiction:
  called: [sci fi, scifi, sf, science*, space*, cyber*, dystopi*, steampunk, solarpunk, apocalyp*, postapocalyp*, time travel, robot*, 科幻, 星际, 赛博, 末世, 末日, 机甲, 废土]
  adds: [4, 5, 11, 14, 18, 25]
  tired: [sleek, inky void, neon-drenched, 科技感, 冰冷的机械音]
mystery:
  called: [myster*, detective*, crime*, noir, whodun*, murder*, procedural, 悬疑, 懸疑, 推理, 侦探, 偵探, 刑侦, 探案, 犯罪, ミステリ]
  adds: [5, 11, 13, 14, 15]
  tired: [piece of the puzzle, narrowed his eyes, narrowed her eyes, 扑朔迷离, 没那么简单]
thriller:
  called: [thrill*, suspense*, spy, spies, espionage, heist*, action, adventure*, surviv*, military, war, 惊悚, 谍战, 冒险, 探险, 军事, 战争, 盗墓, 求生]
  adds: [4, 5, 11, 13, 15]
  tired: [adrenaline, split second, heart pounded, 千钧一发, 电光火石]
horror:
  called: [horror*, gothic, ghost*, haunt*, lovecraft*, occult, supernatural, weird, 恐怖, 灵异, 靈異, 怪谈, 克苏鲁, 鬼, ホラー]
  adds: [13, 15, 18, 25]
  tired: [unspeakable, eerie, blood ran cold, indescribable, 毛骨悚然, 头皮发麻, 诡异]
romance:
  called: [romanc*, romant*, love*, romcom, rom com, 言情, 爱情, 愛情, 恋爱, 恋愛, 耽美, 百合, 甜宠, 纯爱, 古言, 现言]
  adds: [11, 13, 14, 15, 25]
  tired: [smirked, breath hitched, heart fluttered, smoldering, 宠溺, 小鹿乱撞, 邪魅]
historical:
  called: [histor*, period, regency, victorian, medieval, western*, 历史, 歷史, 歴史, 古代, 古言, 宫斗, 宅斗, 民国, 年代, 穿越, 权谋, 時代]
  adds: [5, 11, 12, 13, 14, 18, 25]
  tired: [days of yore, bygone, 意味深长, 不动声色]
contemporary:
  called: [contemporary, urban, workplace, business, school*, sport*, 都市, 职场, 校园, 商战, 官场, 现实, 竞技]
  adds: [5, 11, 12, 13, 14, 15, 25]
  tired: [rolled her eyes, rolled his eyes, 不可思议, 难以置信]
literary:
  called: [literary, literature, drama*, slice of life, coming of age, family, cozy, cosy, comed*, satir*, humo*, 文学, 文學, 文艺, 日常, 治愈, 成长, 家庭, 喜剧, 种田]
  adds: [14, 18, 25]
  tired: [luminous, liminal, ineffable, 岁月静好, 氤氲]
