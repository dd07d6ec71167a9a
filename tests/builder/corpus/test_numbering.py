from hypothesis import given
from hypothesis import strategies as st

from foreword.prediction import language_for
from foreword.prediction.text.tokens import Tokenizer
from foreword_builder.corpus import numbering
from foreword_builder.corpus.chunking import distinct_chunks
from foreword_builder.corpus.tokenizing import Rules
from foreword_builder.scratch import Scratch
from support import SENTENCES, random_text

RUNS = st.lists(st.sampled_from([b"a", b"\0", b"\xff", b"abcdefgh", b" ", b" a "]), max_size=60)


@given(RUNS.map(b"".join))
def test_each_run_between_spaces_is_found(text):
    distinct, which = distinct_chunks(text)
    runs = list(filter(None, text.split(b" ")))
    assert [distinct[number] for number in which] == runs
    assert list(dict.fromkeys(distinct)) == list(dict.fromkeys(runs))


def test_processes_number_a_text_as_the_tokenizer_does(tmp_path, monkeypatch):
    monkeypatch.setattr(numbering, "_CHARACTERS_DONE_HERE", 3000)
    monkeypatch.setattr(numbering, "_MEMORY_PER_CHUNK", 10**7)  # Their caches start again often.
    texts = [SENTENCES, "a\tb\xa0c\n\n\u200b\nЯ", *(random_text(n, 40, 200) for n in range(12)), ""]
    (scratch := Scratch(tmp_path, 10**9)).workers = 3
    numbers = numbering.Numbering(Rules(language := language_for("en")), scratch)
    found = list(numbers.tokens((text, text.split("\n")) for text in texts))
    spellings = list(numbers.spellings)
    for text, tokens in found:
        expected = Tokenizer(language).tokens(text.replace("\u200b", ""))
        assert [spellings[token] for token in tokens] == expected
    assert [text for text, _ in found] == texts
