import json
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("onnxruntime", reason="It has no wheel for this Python or system")

from foreword.prediction.deep.context import context_tokens
from foreword.prediction.deep.network import Network
from foreword.prediction.deep.setup import WINDOW
from support import SENTENCES

REFERENCE = json.loads(Path(__file__).with_name("deep_reference.json").read_text())


@pytest.fixture(scope="module")
def network(converted):
    return Network(converted)


@pytest.fixture
def read(network, monkeypatch):
    """The number of tokens in each step that the network takes."""
    counts, step = [], network._step
    monkeypatch.setattr(network, "_step", lambda t, at: counts.append(len(t)) or step(t, at))
    return counts


def follow(network, text):
    return network.after(context_tokens(network, text))


@pytest.mark.parametrize("case", REFERENCE, ids=lambda case: case["text"][:12])
def test_the_converted_network_agrees_with_the_original(network, case):
    found = network.after(network.encode(case["text"]))
    expected = np.array(case["probabilities"])
    assert np.abs(found[case["tokens"]] - expected).sum() < 0.15 * expected.sum()


def test_a_word_or_an_edit_costs_only_its_own_tokens(network, read):
    expected = follow(network, SENTENCES + "We went to the ")
    read.clear()
    follow(network, SENTENCES + "We went to the old ")
    follow(network, SENTENCES + "We went by bus ")
    again = follow(network, SENTENCES + "We went to the ")
    assert read == [1, 2, 2]
    assert again == pytest.approx(expected, abs=0.01)


def test_a_text_longer_than_the_window_is_never_read_again(network, read):
    text = ""
    for number in range(75):
        text += f"Entry {number}: the keeper climbed the stairs and lit the lamp.\n"
        follow(network, text)
    assert WINDOW < sum(read) == len(network.encode(text))
    tokens = context_tokens(network, text + "Entry 75: the keeper climbed the ")
    moved = network.after(tokens)
    network.after(network.encode("Something else"))
    assert moved.argmax() == network.encode(" stairs")[0]
    assert np.abs(moved - network.after(tokens)).sum() < 0.05


def test_a_jump_reads_a_bounded_part(network, read):
    follow(network, "Other words. " * 2000)
    assert 100 < sum(read) < 200


def test_special_tokens_and_broken_characters_are_text(network):
    assert 0 not in context_tokens(network, "a <|endoftext|> \ud800 b ")


def test_each_branch_of_a_tree_is_read_as_if_alone(network):
    context = np.array(network.encode("She had studied the"))
    paths = [tuple(network.encode(text)) for text in (" violin for", " viola da gamba", " law of")]
    together = network.branches(context, paths)
    for path in reversed(paths):
        assert np.abs(together[path] - network.after([*context, *path])).sum() < 0.1


def test_a_text_aside_neither_sees_nor_disturbs_the_cache(network, read):
    other = tuple(network.encode("The capital of France is"))
    alone = network.after(list(other))
    follow(network, SENTENCES + "We went to the ")
    assert np.abs(network.aside([other], len(other))[other] - alone).sum() < 0.1
    read.clear()
    follow(network, SENTENCES + "We went to the old ")
    assert read == [1]


def test_opening_prints_nothing_among_the_builders_progress(converted, capfd):
    Network(converted)
    assert capfd.readouterr() == ("", "")
