# Words that mark a text as English.
english: [the, and, of, to, was, is, that, it, with, his, her, she, he, you, had, not, but, for, they, my, i, at]
similes: [like a, like an, like some, as if, as though, 仿佛, 彷彿, 好像, 犹如, 宛如, 如同, 好似, 像是, 像一, 似的, のように, のような, のようだ, みたいに, みたいな]
