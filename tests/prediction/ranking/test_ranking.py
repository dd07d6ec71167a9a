import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreword.prediction.model.word_list import UNKNOWN_ID
from foreword.prediction.tuning import MODEL_ALONE
from support import build_model, random_text, tuned

TEXT = random_text(1, 1500, words=150)


@pytest.fixture(scope="module", params=[1, 3, 6])
def pruned(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pruned")
    path = build_model(folder, TEXT, order=request.param, vocabulary=70, max_size_mb=0.04)
    return tuned(path, MODEL_ALONE)


def brute_force(model, context, prefix):
    """Each word's probability, looked up by itself."""
    terms = model.trie.terms(tuple(model.ids(model.tokenizer.tokens(context))))
    scores = {
        model.vocabulary.form(word): terms.probability(word)
        for word in range(len(model.vocabulary))
    }
    unknown = terms.probability(UNKNOWN_ID)
    for word, share in enumerate(model.rare_shares):
        scores[model.rare.form(word)] = unknown * share
    return {word: p for word, p in scores.items() if word.isalpha() and word.startswith(prefix)}


@given(
    context=st.lists(st.sampled_from([*TEXT.split()[:200], "unseen"]), min_size=1, max_size=7),
    prefix=st.text("abcde", max_size=3),
    count=st.integers(1, 90),
)
def test_top_k_equals_brute_force(pruned, context, prefix, count):
    scores = brute_force(pruned.model, " ".join(context), prefix)
    found = [s.text for s in pruned.suggest(" ".join([*context, prefix]), count)]
    assert len(set(found)) == len(found)
    best = sorted(scores.values(), reverse=True)[:count]
    assert [scores[word] for word in found] == pytest.approx(best, rel=1e-4)
