import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreword.prediction import language_for
from foreword.prediction.text.caret import read_caret
from foreword.prediction.text.tokens import Tokenizer

ENGLISH = Tokenizer(language_for("en"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It isn’t the café.", "It isn't the café ."),
        ("cafe\u0301 ﬁne hy\xadphen", "café fine hyphen"),
        ("see https://a.org/x?y=1, ok", "see <url> , ok"),
        ("(www.a.org) or example.org/b.", "( <url> ) or <url> ."),
        ("mail a.b@c.org. @bob #tag", "mail <email> . <handle> <hashtag>"),
        ("at 10:30 pay 3.5 in 1999 for B2", "at <number> pay <number> in <year> for <code>"),
        ("Mr. J. Smith, e.g. me", "Mr <dot> J <dot> Smith , <e.g.> me"),
        ('He said "go." So do I.', "He said “ go .” So do I ."),
        ("'well-known' - yes... no?!", "“ well <hyphen> known ” — yes … no ?"),
        ("one😀two :) три", "one <symbol> two <symbol> три"),
        ("a\n\nb\r\nc", "a <line> b <line> c"),
        ("one " + "x" * 41 + " two", "one <code> two"),
    ],
)
def test_tokens(text, expected):
    assert ENGLISH.tokens(text) == ["<line>", *expected.split()]


@pytest.mark.parametrize(
    ("language", "word", "key"),
    [
        ("en", "Café's", "cafes"),
        ("de", "Größe", "grosse"),
        ("fi", "Hyvää", "hyvää"),
        ("ru", "Ёлкой", "елкой"),
    ],
)
def test_keys(language, word, key):
    assert Tokenizer(language_for(language)).key(word) == key


@given(st.text(st.characters(exclude_categories=["Z", "Cc", "Cf"]), min_size=1, max_size=8))
def test_nothing_visible_is_dropped_to_join_its_neighbours(between):
    assert len(ENGLISH.tokens(f"left {between} right")) > 3


@given(st.text(st.characters() | st.sampled_from(" .'\n@\"a-"), max_size=30))
def test_the_typed_word_is_the_end_of_the_text(text):
    caret = read_caret(text, ENGLISH)
    assert caret is None or (text.endswith(caret.typed) and caret.context)


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("", True),
        ("Done. ", True),
        ('"Done!" ', True),
        ('Done. "', True),
        ("one\n", True),
        ("Ask Mr. ", False),
        ("Fruit, e.g. ", False),
        ("It costs 3.5 ", False),
        ("the so-called (", False),
        ("word " * 200, False),
    ],
)
def test_sentence_starts(text, starts):
    assert read_caret(text, ENGLISH).starts_sentence == starts
