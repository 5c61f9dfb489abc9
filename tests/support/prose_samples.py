"""Sound prose, in which the audit should find nothing."""

ENGLISH = """\
The ferry was late, and Mara had counted the coins twice before she heard its bell. Eleven. The fare had been nine at harvest, but the river was up and Odo charged by the height of the water.

He brought the boat in sideways, as he always did, and looked at her boots.

"Fourteen," he said.

"It was nine."

"It was summer." He threw the rope over the post without watching where it went. "You could wait for summer."

She thought of her brother in the toll house on the far bank, where they had kept him since the fair, and of the clerk who went home at dusk with the only key. Behind her the road was already filling with fog. There was the ring, of course; their mother had worn it thin, and nobody but a fool would give three pennies for it.

Odo turned it over in his wet palm for longer than he needed to.

"I knew her," he said at last. "She never paid either. Get in, and bail when I tell you."

Halfway over, with the cold coming through her skirt and the tin knocking against the boards, Mara saw a lamp go out in the toll house. She bailed faster.
"""
CHINESE = """\
渡船来迟了。林秋把铜钱数了两遍，才听见河心传来的铃声。一共十一枚，秋收那会儿过河只要九枚，可眼下涨了水，老周向来是看水收钱的。

船横着靠了岸，他先瞧她的鞋。

“十四。”他说。

“上回还是九枚。”

“上回是夏天。”他随手把缆绳甩上木桩，“你也可以等到夏天。”

她想起弟弟还关在对岸的税房里，从庙会那天算起已有六日，管钥匙的书吏天一黑就回家。身后的路渐渐被雾填满。戒指倒是还在，娘戴了半辈子，磨得只剩细细一圈，傻子才肯出三文钱。

老周把它放在湿漉漉的掌心里，翻来覆去看了许久。

“我认得她，她也从没给过钱。上来吧，叫你舀水你就舀。”

船到河心，寒气透过裙子，铁罐一下一下磕着船板。税房的灯灭了一盏，她手上快了起来。
"""
JAPANESE = """\
渡し舟は遅れていた。美緒は銅貨を二度数えてから、ようやく鈴の音を聞いた。秋には九枚で足りたが、いまは水かさが増している。

「十四枚だ」と船頭は言った。

「前は九枚でした」

彼女は向こう岸の番所にいる弟のことを思った。鍵を持つ役人は、日が暮れると帰ってしまう。背後の道には、もう綿のような霧が満ちていた。
"""
