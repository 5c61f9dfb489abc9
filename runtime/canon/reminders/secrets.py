"""Which of a world's secrets the narrator may be told just now, and in what words."""

from collections.abc import Mapping, Sequence

from ....spec.evaluate import holds
from ....spec.keywords import Keyword, Matcher
from ....spec.macros import expand
from ....spec.state import State
from ....spec.world import World
from ..ledger import Layer, Ledger
from ..passages import Passage
from ..terms import terms_of
from .scene import Scene

_MOST_SENT = 24
_MOST_NAMED = 6


class Secrets:
    def __init__(self, world: World) -> None:
        self._secrets = world.secrets
        self._order = {id: number for number, id in enumerate(world.secrets)}
        self._terms = {id: set(terms_of(secret.text)) for id, secret in world.secrets.items()}
        self._conditional = [id for id, secret in world.secrets.items() if secret.condition]
        self._keywords = Matcher(
            (Keyword.read(keyword), id)
            for id, secret in world.secrets.items()
            for keyword in secret.keywords
        )
        self._read: list[Passage] = []
        # For each secret whose keywords the narration has, the first passage that does.
        self._given_away: dict[str, int] = {}

    def given_away(self, passages: list[Passage], happened: Sequence[str]) -> set[str]:
        """By their keywords, for a story with no observer to say."""
        kept = min(len(self._read), len(passages))
        while kept and self._read[kept - 1] is not passages[kept - 1]:
            kept -= 1
        if kept < len(self._read):
            self._given_away = {id: at for id, at in self._given_away.items() if at < kept}
        for at in range(kept, len(passages)):
            for id in self._keywords.find(passages[at].text) if passages[at].part == "text" else ():
                self._given_away.setdefault(id, at)
        self._read = passages
        return self._given_away.keys() | self._keywords.find("\n".join(happened))

    def in_play(
        self,
        ledger: Ledger,
        scene: Scene,
        state: State,
        cast: Mapping[str, str],
    ) -> dict[str, str]:
        """Each unlocked secret with who knows it, the most relevant first."""
        scope, knowers = state.scope("secrets"), dict[str, list[str]]()
        for holder in (*scene.present, scene.player):
            mind = ledger.beliefs.get(holder, Layer())
            for id in {claim.secret for claim in mind.secrets()}:
                # What the player has found out comes up as any fact does. Their own stays in play.
                if holder != scene.player or not ((c := mind.of_secret(id)) and c.source.node):
                    knowers.setdefault(id, []).append(holder)
        met = (id for id in self._conditional if holds(self._secrets[id].condition, scope))
        unlocked = {*met, *(id for id in knowers if id in self._secrets)}
        places = {id: at for at, id in enumerate((*scene.present, scene.player))}
        words = set(terms_of(scene.said))

        def rank(id: str) -> tuple[int, ...]:
            secret = self._secrets[id]
            concerned = sum(ledger.id_of(name) in scene.named for name in secret.about)
            asked = len(words & self._terms[id])
            nearest = min((places[each] for each in knowers.get(id, ())), default=len(places))
            return -concerned, -asked, nearest, self._order[id]

        def expanded(text: str) -> str:
            return expand(text, scope, cast).strip()

        def worded(id: str) -> str:
            secret, claim = self._secrets[id], ledger.truth.of_secret(id)
            is_corrected = claim and claim.id in ledger.amendments
            text = claim.value if claim and is_corrected else expanded(secret.text)
            knowing = [*knowers.get(id, ()), *(ledger.id_of(expanded(n)) for n in secret.known_by)]
            names = [ledger.name(each) for each in dict.fromkeys(filter(None, knowing))]
            notes = ["No character here knows this."]
            if names:
                rest = "others" if len(names) > _MOST_NAMED else "no other character here"
                notes = [f"Known to {', '.join(names[:_MOST_NAMED])}, and to {rest}."]
            if cover := secret.cover:
                teller = ledger.name(ledger.id_of(expanded(cover.told_by)))
                whose = f"{teller}'s" if teller else "The"
                notes.append(f"{whose} false story: {expanded(cover.text)}")
            return text and f"{text} ({' '.join(notes)})"

        best = sorted(unlocked, key=rank)[:_MOST_SENT]
        return {id: text for id in best if (text := worded(id))}
