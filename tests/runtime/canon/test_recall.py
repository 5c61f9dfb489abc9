import subprocess
import sys
import threading
import zlib
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taleloom.runtime.canon.recall import Retriever
from taleloom.runtime.canon.recall import retriever as module
from taleloom.runtime.canon.recall.pieces import PIECE, pieces_of
from taleloom.runtime.models import ModelError
from taleloom.runtime.models.encoders import MEANING, MEANING_MULTILINGUAL


class Said(NamedTuple):
    text: str
    speaker: str = ""


def holding(*texts, **options):
    retriever = Retriever(**options)
    retriever.sync([Said(text) if isinstance(text, str) else text for text in texts])
    return retriever


def found(retriever, query, top=3, **options):
    return [hit.index for hit in retriever.search(query, top, **options)]


class Encoders:
    """Stands in for the models: texts are alike when they have the same first word."""

    def __init__(self):
        self.encoder, self.embedded, self.meanwhile = None, [], lambda: None

    def open(self, encoder, progress):
        opened = Encoders()
        opened.encoder, opened.embed, self.encoder = encoder, self.embed, encoder
        return opened

    def embed(self, texts, query=False):
        if texts and not query:
            self.embedded += texts
            self.meanwhile()
        return np.eye(512, dtype="f4")[[zlib.crc32(t.split(" ")[0].encode()) % 512 for t in texts]]


class Cache:
    def __init__(self):
        self.held = {}
        self.put = self.held.update

    def get(self, digests):
        return {digest: self.held[digest] for digest in digests if digest in self.held}


@pytest.fixture
def encoders(monkeypatch):
    encoders = Encoders()
    monkeypatch.setattr(module, "open_encoder", encoders.open)
    monkeypatch.setattr(module, "is_fetched", lambda _: False)
    return encoders


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("She hid it.", "hiding"),
        ("Two ferries sank.", "ferry"),
        ("He stopped there.", "stops"),
        ("It is the miller’s.", "Miller"),
        ("ＳＴＲＡＳＳＥ", "straße"),
        ("Il prend l'épée.", "une épée"),
        ("Она нашла книгу.", "где книга"),
        ("她把钥匙藏在井里。", "钥匙在哪里？"),
        ("他拔出长剑。", "我的剑呢？"),
        ("彼女は鍵を隠した。", "鍵はどこ？"),
        ("机にランプがある。", "ランプをつける"),
        ("그녀는 열쇠를 숨겼다", "열쇠는 어디"),
        ("他叫Boris。", "boris"),
    ],
)
def test_a_word_is_found_in_another_form(text, query):
    retriever = holding("Rain fell.", text, "雨下了一夜。", "雨が降っていた。")
    assert found(retriever, query, relevant_only=True) == [1]


def test_words_in_hiragana_and_of_one_korean_syllable_are_found():
    retriever = holding("庭にねこがいる。", "검을 들었다", "雨", neighbours=False)
    assert (found(retriever, "ねこ"), found(retriever, "검")) == ([0], [1])


def test_a_long_message_is_found_once_by_its_best_sentences():
    rain = "Rain runs down the window of the inn. " * 30
    [hit] = holding(f"A key turns. {rain}The brass key lies in the well. {rain}").search(
        "brass key", 5
    )
    assert "The brass key lies in the well." in hit.excerpt
    assert len(hit.excerpt) <= PIECE
    assert hit.excerpt.endswith(".")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.tuples(st.text("a 鍵。.\n”\ud800", max_size=5), st.integers(1, 300)), max_size=5)
)
def test_pieces_lose_nothing_and_stay_short(runs):
    text = "".join(run * times for run, times in runs)
    pieces = pieces_of(text)
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert max(map(len, pieces)) <= PIECE


def test_an_answer_is_found_by_its_question_but_a_fact_not_by_the_one_before():
    texts = [*["Rain."] * 9, "What is the password?", "Heron, since Tuesday.", *["Rain."] * 9]
    assert found(holding(*texts), "password", 2) == [9, 10]
    assert found(holding(*texts), "password", relevant_only=True) == [9, 10]
    assert found(holding(*texts, neighbours=False), "password") == [9]


def test_the_players_few_words_are_not_buried_by_the_narration_around_them():
    narration = "Rain drums loudly on old slate roofs while gutters spill brown water. " * 30
    said = "I bury the stolen brass key beneath the oak behind the mill."
    assert found(holding(narration, said, narration), "Where is the key?", 1) == [1]


def test_a_named_speaker_comes_first_and_a_name_alone_is_still_searched():
    retriever = holding(
        Said("I fear deep water.", "Mara Voss"),
        Said("Mara, I fear heights.", "Tom"),
        Said("I fear dogs.", "(?"),
        neighbours=False,
    )
    assert found(retriever, "What is Mara's fear?", 1) == [0]
    assert found(retriever, "what does tom fear", 1) == [1]
    assert found(retriever, "Who is Mara?") == [1]


def test_common_words_are_not_worth_a_prompt():
    retriever = holding("You look back and nod.", "The well is dry.", "A heron looks up.")
    assert found(retriever, "I nod and look back at the mast")
    assert found(retriever, "I nod and look back at the mast", relevant_only=True) == []
    assert found(retriever, "I look for the heron", relevant_only=True) == [2]


def test_nothing_is_found_in_nothing():
    assert found(holding(), "key") == found(holding("", " "), "key") == []
    retriever = holding("key")
    assert found(retriever, " ") == found(retriever, "key", 0) == []
    assert found(retriever, "key", before=0) == found(retriever, "key", before=-1) == []
    assert found(retriever, "key", before=9) == [0]


def test_a_word_in_every_message_finds_the_latest_and_hides_no_rare_one():
    retriever = holding("rain heron", *["rain"] * 7000, neighbours=False)
    assert found(retriever, "rain heron", 1) == [0]
    assert found(retriever, "rain", 2) == [7000, 6999]


def test_a_turn_reads_only_what_changed(monkeypatch):
    story = [Said(f"message {number}") for number in range(1100)]
    retriever, read = holding(*story), []
    monkeypatch.setattr(module, "pieces_of", lambda text: read.append(text) or [text])
    story[-1] = Said("a swipe")
    retriever.sync(story)
    assert read == ["a swipe"]


WORDS = st.lists(st.sampled_from(["key", "well", "Mara", "钥匙", "rain. " * 60]), max_size=3)
MESSAGES = st.builds(Said, WORDS.map(" ".join), st.sampled_from(["", "Mara", "Tom"]))


@pytest.mark.parametrize("meaning", [False, True])
def test_after_any_changes_it_answers_as_a_new_index_would(encoders, meaning):
    @settings(derandomize=True, max_examples=60, deadline=None)
    @given(
        st.lists(st.tuples(st.integers(0, 8), st.integers(0, 3), st.lists(MESSAGES, max_size=4))),
        MESSAGES,
    )
    def check(changes, query):
        retriever, story = Retriever(meaning, "zh"), []
        for start, gone, added in changes:
            story[start : start + gone] = added
            retriever.sync(story)
            retriever.catch_up(gone)
        fresh = holding(*story, meaning=meaning, language="zh")
        assert retriever.catch_up(999)
        assert fresh.catch_up(999)
        assert retriever.search(query.text, 5) == fresh.search(query.text, 5)
        shorter = holding(*story[:3], meaning=meaning, language="zh")
        shorter.catch_up(999)
        if not meaning and "Mara" not in query.text:
            assert retriever.search(query.text, 5, before=3) == shorter.search(query.text, 5)
        assert all(index < 3 for index in found(retriever, query.text, 9, before=3))

    check()


def test_a_backlog_waits_for_catch_up_and_is_searched_by_words_meanwhile(encoders):
    retriever = holding("the heron", *(f"message {n}" for n in range(30)), meaning=True)
    assert (found(retriever, "heron", 1), encoders.encoder) == ([0], None)
    assert not retriever.catch_up(2)
    assert encoders.embedded == ["message 29", "message 28"]
    assert found(retriever, "heron", relevant_only=True) == [0]
    assert len(encoders.embedded) == 4
    assert retriever.catch_up(27)


def test_no_text_is_embedded_twice_after_an_edit_or_a_restart(encoders):
    story, cache = [Said(f"message {number}") for number in range(9)], Cache()
    retriever = holding(*story, meaning=True, cache=cache)
    retriever.catch_up(0)
    retriever.search("message", 1)
    retriever.catch_up(99)
    retriever.sync(story[1:])
    retriever.search("message", 1)
    assert holding(*story, meaning=True, cache=cache).catch_up(0)
    assert sorted(encoders.embedded) == [said.text for said in story]

    assert not holding(*story, meaning=True, language="fr", cache=cache).catch_up(0)
    cache.held[next(iter(cache.held))] = b"damaged"
    assert not holding(*story, meaning=True, cache=cache).catch_up(0)


def test_a_swipe_need_not_wait_for_embedding_and_gets_no_stale_vector(encoders):
    retriever = holding("the heron", meaning=True)
    swipe = threading.Thread(target=retriever.sync, args=([Said("a pike")],))

    def meanwhile():
        encoders.meanwhile = lambda: None
        swipe.start()
        swipe.join(10)
        assert not swipe.is_alive()

    encoders.meanwhile = meanwhile
    assert not retriever.catch_up(9)
    assert found(retriever, "the bird", relevant_only=True) == []
    assert found(retriever, "a fish", relevant_only=True) == [0]


@pytest.mark.parametrize(
    ("language", "text", "encoder"),
    [
        ("", "Zoë waits at the café by the river, and the rain will not stop.", MEANING),
        ("en-GB", "Mara location harbour. Tom status dead.", MEANING),
        ("ja", "Hello.", MEANING_MULTILINGUAL),
        ("en", "她把钥匙藏在井里，然后离开了。", MEANING_MULTILINGUAL),
        (
            "",
            "La llave que busca el viejo se esconde en una caja con los mapas del rey.",
            MEANING_MULTILINGUAL,
        ),
    ],
)
def test_the_encoder_follows_the_language(encoders, language, text, encoder):
    retriever = holding("Hello.", meaning=True, language=language)
    retriever.catch_up(9)
    retriever.sync([Said("Hello."), Said(text)])
    assert retriever.catch_up(9)
    assert encoders.encoder == encoder


def test_without_its_model_it_says_so_and_goes_by_words(encoders, monkeypatch):
    error = ModelError("download-failed", "No.")

    def refuse(encoder, progress):
        raise error

    monkeypatch.setattr(module, "open_encoder", refuse)
    retriever = holding("a heron", meaning=True)
    assert retriever.catch_up(9)
    assert (retriever.trouble, found(retriever, "heron")) == (error, [0])


def test_the_real_encoder_finds_what_shares_no_word():
    retriever = holding(
        "Wolves howl beyond the ridge, and you bank the fire.",
        "His daughter has had a fever for six days, and the doctor will not come.",
        "A woman sells honey cakes in the market.",
        meaning=True,
    )
    assert retriever.catch_up(9)
    assert retriever.trouble is None
    assert found(retriever, "How is your sick child?", relevant_only=True) == [1]
    assert found(retriever, "I nod and look around.", relevant_only=True) == []


def test_words_need_no_model_library():
    code = """if True:
        import sys, types, taleloom.runtime.canon.recall as recall
        retriever = recall.Retriever()
        retriever.sync([types.SimpleNamespace(speaker="", text="key")])
        assert retriever.search("key", 1) and retriever.catch_up(1)
        assert not {"onnx", "onnxruntime", "tokenizers"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", code], check=True)
