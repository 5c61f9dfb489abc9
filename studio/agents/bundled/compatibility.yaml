# The other domains whose output an agent of each domain sees.
land: [life, history]
life: [land, power]
society: [land, life, history, culture, power]
history: [land, society, power]
culture: [life, society, history]
power: [land, history, culture]
