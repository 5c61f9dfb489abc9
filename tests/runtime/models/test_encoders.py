"""On the real encoders, which the first run downloads, and on a tiny random one from a local hub.

The expected numbers are what Transformers gives for the same models in float32.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from huggingface_hub import constants

from support.model_server import ModelServer, Refusal
from taleloom.runtime.models import ModelError
from taleloom.runtime.models.encoders import (
    ENTAILMENT,
    MEANING,
    Encoder,
    is_fetched,
    open_encoder,
    opening,
)

QUESTION = "Who gave me the key?"
KEY = "Mara hands you the brass key and tells you to hide it from the guard."
STORM = "A storm tears the roof off the mill, and the miller breaks his arm."
HURT = "Someone is hurt."
ODD = [
    "",
    " \n",
    "\ud800 \x00",
    "猫が窓辺で眠っている。",
    "🗝️🙂",
    "[SEP] [PAD]",
    "x" * 10**6,
    "ab " * 10**6,
]
TINY = Encoder("Tiny", "someone/tiny", 1)


def test_embeddings_match_the_original():
    meaning = open_encoder(MEANING)
    [question] = meaning.embed([QUESTION], query=True)
    assert meaning.embed([KEY, STORM]) @ question == pytest.approx([0.477, 0.068], abs=0.02)


def test_any_text_embeds_the_same_alone_as_in_a_batch():
    meaning = open_encoder(MEANING)
    texts = [KEY, *ODD, STORM, f"{KEY} Go."]
    rows = meaning.embed(texts)
    assert rows.dtype == np.float32
    assert np.linalg.norm(rows, axis=1) == pytest.approx(1, abs=1e-5)
    assert rows == pytest.approx(np.vstack([meaning.embed([text]) for text in texts]), abs=0.01)
    assert meaning.embed([]).shape == (0, 384)


def test_entailment_matches_the_original():
    entailment = open_encoder(ENTAILMENT)
    # The last is long enough for far tokens to share a distance.
    pairs = [
        (KEY, HURT),
        (KEY, "You receive something."),
        (STORM + " The rain goes on." * 30, HURT),
    ]
    expected = np.array([[-4.17, 4.51], [2.83, -3.42], [2.13, -2.68]])
    assert entailment.labels == ("entailment", "not_entailment")
    assert entailment.logits(pairs) == pytest.approx(expected, abs=0.4)
    assert entailment.score([(STORM, HURT), (KEY, HURT)]) == pytest.approx([1, 0], abs=0.02)
    assert np.isfinite(entailment.score([(text, text) for text in ODD[:6]])).all()


def test_nothing_heavy_loads_until_one_is_opened_and_then_nothing_is_reported():
    script = """
import os, sys
from taleloom.runtime.models.encoders import MEANING, is_fetched, open_encoder
is_fetched(MEANING)
print({"numpy", "onnx", "onnxruntime", "tokenizers"} & set(sys.modules))
def stop(event, details):
    if event == "import" and details[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)
sys.addaudithook(stop)
open_encoder(MEANING)
"""
    env = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=env)
    assert done.stdout.split() == ["set()", "1"], done.stderr


def tiny_tensors(labels):
    shapes = {
        "embeddings.word_embeddings": (8, 24),
        "embeddings.position_embeddings": (32, 24),
        "embeddings.token_type_embeddings": (2, 24),
        "embeddings.LayerNorm": (24,),
    }
    for name in ("self.query", "self.key", "self.value", "output.dense"):
        shapes[f"encoder.layer.0.attention.{name}"] = (24, 24)
    shapes |= {
        "encoder.layer.0.attention.output.LayerNorm": (24,),
        "encoder.layer.0.intermediate.dense": (40, 24),
        "encoder.layer.0.output.dense": (24, 40),
        "encoder.layer.0.output.LayerNorm": (24,),
    }
    if labels:
        shapes |= {"pooler.dense": (24, 24), "classifier": (len(labels), 24)}
    chance, header, data = np.random.default_rng(0), {}, b""
    for name, shape in shapes.items():
        for part, size in (("weight", shape), ("bias", shape[:1])):
            values = chance.normal(len(shape) == 1, 0.2, size).astype("<f2").tobytes()
            offsets = [len(data), len(data) + len(values)]
            header[f"{name}.{part}"] = {"dtype": "F16", "shape": size, "data_offsets": offsets}
            data += values
    text = json.dumps(header).encode()
    return len(text).to_bytes(8, "little") + text + data


def tiny_files(labels=(), **settings):
    """A one-layer BERT that reads 32 tokens and knows the words a to e."""
    config = {
        "model_type": "bert",
        "hidden_size": 24,
        "num_attention_heads": 2,
        "num_hidden_layers": 1,
        "layer_norm_eps": 1e-12,
        "max_position_embeddings": 32,
        "id2label": dict(enumerate(labels)),
    }
    words = ["[UNK]", "[CLS]", "[SEP]", *"abcde"]
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {
            "type": "WordPiece",
            "vocab": {word: id for id, word in enumerate(words)},
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
        },
    }
    return {
        "config.json": json.dumps(config | settings).encode(),
        "tokenizer.json": json.dumps(tokenizer).encode(),
        "model.safetensors": tiny_tensors(labels),
    }


@pytest.fixture
def publish(server, tmp_path, monkeypatch):
    """Puts TINY's files on a local hub. The cache is empty, and nothing is open yet."""
    monkeypatch.setattr(opening, "cache_folder", lambda: tmp_path / "modèles")
    monkeypatch.setattr(opening, "_opened", {})
    use_hub(server, monkeypatch)

    def publish(files):
        for name, content in files.items():
            headers = {"ETag": '"abc"', "X-Repo-Commit": "0" * 40}
            server.pages[f"/{TINY.repository}/resolve/main/{name}"] = Refusal(200, content, headers)

    return publish


def use_hub(server, monkeypatch):
    address = server.base_url.removesuffix("/v1")
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
    monkeypatch.setattr(constants, "ENDPOINT", address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")


def kept():
    return [file for file in opening.cache_folder().iterdir() if file.suffix != ".lock"]


def test_it_is_fetched_once_and_shared_and_then_works_offline(publish, server):
    publish(tiny_files())
    assert not is_fetched(TINY)
    news = []
    with ThreadPoolExecutor(4) as pool:
        opened = set(pool.map(lambda _: open_encoder(TINY, news.append), range(4)))
    assert len(opened) == len(kept()) == 1
    assert is_fetched(TINY)
    labels = [stage.label for stage in news]
    assert (labels[0], labels.count("Converting Tiny")) == ("Downloading Tiny", 1)

    server.lookups.clear()
    opening._opened.clear()
    assert open_encoder(TINY).embed(["a"]) == pytest.approx(opened.pop().embed(["a"]))
    assert server.lookups == []


def test_prefixes_and_pooling_are_the_encoders_own(publish):
    publish(tiny_files())
    plain = open_encoder(TINY).embed(["a c", "b c"])
    prefixed = open_encoder(replace(TINY, query_prefix="a ", passage_prefix="b "))
    assert prefixed.embed(["c"], query=True)[0] == pytest.approx(plain[0], abs=1e-5)
    assert prefixed.embed(["c"])[0] == pytest.approx(plain[1], abs=1e-5)
    assert open_encoder(replace(TINY, pooling="first")).embed(["a c"])[0] @ plain[0] < 0.99
    with pytest.raises(TypeError, match="does not score"):
        prefixed.score([("a", "b")])


@pytest.mark.parametrize(("labels", "order"), [(["LABEL_0"], 1), (["NEUTRAL", "ENTAILMENT"], -1)])
def test_a_long_pair_loses_none_of_its_query_or_hypothesis(publish, labels, order):
    publish(tiny_files(labels))
    tiny = open_encoder(TINY)
    asked = "a " * 19
    pairs = [(asked + "b", "d " * 99), (asked + "b", "d " * 9), (asked + "c", "d " * 99)]
    long, cut, other = tiny.score([pair[::order] for pair in pairs])
    assert long == pytest.approx(cut, abs=1e-5)
    assert long != pytest.approx(other, abs=1e-5)

    sizes = (0, 22, 23, 29, 30, 99)
    pairs = [("a " * first, "b " * second) for first in sizes for second in sizes]
    assert np.isfinite(tiny.score(pairs + list(zip(ODD, reversed(ODD), strict=True)))).all()
    assert tiny.score([]).shape == (0,)
    with pytest.raises(TypeError, match="does not embed"):
        tiny.embed(["a"])


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "could not be downloaded.*404"),
        (tiny_files(model_type="t5"), "it is a t5 model"),
        (tiny_files(hidden_act="relu"), "its hidden_act is not gelu"),
        (tiny_files(num_hidden_layers=2), "it lacks 'encoder.layer.1"),
        (tiny_files() | {"model.safetensors": b"<html>Sign in</html>"}, "safetensors is damaged"),
        (tiny_files() | {"model.safetensors": tiny_tensors(())[:-999]}, "safetensors is damaged"),
        (tiny_files() | {"tokenizer.json": b"{}"}, "its tokenizer cannot be read"),
    ],
)
def test_a_bad_download_names_its_cause_and_leaves_nothing(publish, files, cause):
    publish(files)
    with pytest.raises(ModelError, match=cause):
        open_encoder(TINY)
    assert kept() == []


@pytest.mark.usefixtures("publish")
def test_being_offline_is_named(monkeypatch):
    with ModelServer() as gone:
        use_hub(gone, monkeypatch)
    with pytest.raises(ModelError, match="Tiny could not be downloaded: the hub cannot be reached"):
        open_encoder(TINY)


@pytest.mark.parametrize("size", [0, 3000])
def test_a_damaged_file_says_how_to_mend_it(publish, capfd, size):
    publish(tiny_files())
    open_encoder(TINY)
    opening._opened.clear()
    [file] = kept()
    file.write_bytes(file.read_bytes()[:size])
    with pytest.raises(ModelError, match="damaged") as caught:
        open_encoder(TINY)
    assert f"Delete {file}" in caught.value.hint
    assert capfd.readouterr() == ("", "")
    file.unlink()
    assert open_encoder(TINY).embed(["a"]).shape == (1, 24)
