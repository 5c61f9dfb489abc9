# The tags of the languages that each script writes.
scripts:
  Latin: [en, es, fr, de, it, pt, nl, sv, da, no, nb, fi, pl, cs, sk, hu, ro, hr, tr, vi, id, ms, ca]
  Han Hiragana Katakana: [zh, ja]
  Hangul: [ko]
  Cyrillic: [ru, uk, bg, be, mk]
  Greek: [el]
  Arabic: [ar, fa, ur]
  Hebrew: [he]
  Devanagari: [hi, mr, ne]
  Thai: [th]
# What people type in place of a tag.
names: {english: en, chinese: zh, 中文: zh, 汉语: zh, 简体中文: zh, 繁體中文: zh, japanese: ja, 日本語: ja}
