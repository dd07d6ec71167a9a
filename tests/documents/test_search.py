import pytest

from foreword.documents.search import Search


def found(text, wanted, **options):
    return [match[0] for match in Search(wanted, **options).matches(text)]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("didn’t", "didn't"),
        ("l’homme", "l'homme"),
        ("„sehr“", '"sehr"'),
        ("10\xa0km", "10 km"),
        ("cafe\u0301", "café"),
        ("мой", "мои\u0306"),
    ],
)
def test_text_is_found_as_a_keyboard_types_it(text, wanted):
    assert found(f"so {text}.", wanted) == [text]


def test_a_curly_mark_finds_only_itself():
    assert found("it's, it’s", "’") == ["’"]


def test_an_apostrophe_inside_a_word_does_not_end_it():
    text = "can can't can’t 'can' scan o'can"
    assert [m.start() for m in Search("can", whole_words=True).matches(text)] == [0, 17]


@pytest.mark.parametrize("pattern", [r"(?r)\w", r"(?r)\b\w*", r"\w(?=\w\K)|\w"])
def test_matches_come_in_order_and_never_overlap(pattern):
    ends = [
        end for m in Search(pattern, is_regex=True).matches("abc d", seconds=1) for end in m.span()
    ]
    assert ends and ends == sorted(ends)
