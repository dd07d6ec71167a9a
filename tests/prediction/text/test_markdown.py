import random

import pytest

from foreword.prediction import Markup, markup_in_line, open_predictor, without_lists
from foreword.prediction.text.code import code_spans, with_code_masked


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("## A *b*", [("HEADING", "## A *b*"), ("EMPHASIS", "b")]),
        ("**a _b_** ~~c~~", [("EMPHASIS", "b"), ("STRONG", "a _b_"), ("STRUCK", "c")]),
        ("(***a***)", [("EMPHASIS", "a"), ("STRONG", "a")]),
        ("> a", [("QUOTE", "> a")]),
        ("[a](b_c_(d)) https://e.org/_f_.", [("LINK", "a"), ("LINK", "https://e.org/_f_")]),
        ("a `*b*` ``c ` d``", [("CODE", "`*b*`"), ("CODE", "``c ` d``")]),
        ("*a `b`*", [("EMPHASIS", "a `b`"), ("CODE", "`b`")]),
    ],
)
def test_markup(line, expected):
    spans = [span for span in markup_in_line(line) if span.kind is not Markup.MARK]
    assert [(kind.name, line[start:end]) for start, end, kind in spans] == expected


@pytest.mark.parametrize(
    "line",
    [
        "snake_case_name and _private",
        "2 * 3 * 4 and 2*3*4",
        "#hashtag",
        r"\*not\* this",
        "f**k and s**t",
        "I don`t and you can`t",
        "[sic] (see below)",
        "Terms* apply*",
        "*.txt and *.md",
    ],
)
def test_ordinary_text_is_left_alone(line):
    assert markup_in_line(line) == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("a\n~~~~~~~~\nb\n ~~~ Part Two ~~~\nc\n~~~ ~~~\nd", []),
        ("~~~~~ sh\nb\n~~~~~~~~\nc", ["~~~~~ sh\nb\n~~~~~~~~"]),
        ("a\n~~~\nb\n```\n~~~\nc", ["~~~\nb\n```\n~~~"]),
        ("a\r\n```\r\nb\r\n```\r\n`c`", ["```\r\nb\r\n```\r", "`c`"]),
        ("    x = f(y)\n    return x\n\nText", ["    x = f(y)", "    return x"]),
        ("\t$ ls -l", ["\t$ ls -l"]),
        ('[a](b.md "c") <https://d>', ['(b.md "c")', "<https://d>"]),
        ("[a]: b.org/c", ["b.org/c"]),
        ("[Ann]: yes.", []),
        ("\tIt was a dark night, and x = 3 was on the board", []),
        ("\tand so x = 3 holds.", []),
        ("    roses are red;\n    violets are blue", []),
        ("    bring your friend(s)", []),
        ("- a\n    - set x = 3", []),
    ],
)
def test_code(text, code):
    assert [text[start:end] for start, end, _ in code_spans(text)] == code


def test_any_text_keeps_its_length_and_is_masked_alike_in_parts():
    chance = random.Random(1)
    pieces = [*"`*_~[]()<>\\#\n\t -a😀", "```", "](", "http://a", "x=1", "\r\n", "]: "]
    for _ in range(2000):
        text = "".join(chance.choices(pieces, k=15))
        assert len(with_code_masked(text)) == len(text)
        assert with_code_masked(text, slice(5, 9))[5:9] == with_code_masked(text)[5:9]
        for line in text.split("\n"):
            assert all(0 <= a <= b <= len(line) for a, b, _ in markup_in_line(line))


@pytest.mark.parametrize(
    "piece", ["[", "](", "](a(", "*a ", "` ``", "<http:", "(http://", "]: ", "> ", "- "]
)
def test_a_long_line_is_read_in_one_pass(piece):
    """A quadratic pattern would not finish."""
    line = piece * 60_000 + " *end*"
    assert Markup.EMPHASIS in {span.kind for span in markup_in_line(line)}


_WITH_CODE = (
    "We met Zorblat and Zorblat at the `big Quuxly. and teh Quuxly` house.\n\n"
    "```\nthe Quuxly and teh Quuxly\n```\n\n"
    "    teh = Quuxly and Quuxly\n\n"
    'Read [the book](teh.md "a Quuxly or teh Quuxly here") and [the other becuase](a.md).\n'
)


def test_code_is_not_proofread_but_a_links_text_is():
    found = open_predictor("en").proofread(_WITH_CODE)
    assert [_WITH_CODE[finding.start : finding.end] for finding in found] == ["becuase"]


def test_code_is_not_learned(tmp_path):
    predictor = open_predictor("en", profile=tmp_path)
    predictor.learn(_WITH_CODE)
    assert {"Zorblat", "Quuxly"} & predictor.profile.word_uses().keys() == {"Zorblat"}
    assert "Quuxly" not in without_lists(_WITH_CODE)
