"""In the tables, `[word]` is a pick. Every other character is a key."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreword.prediction import open_predictor
from pick_typist import Page, type_paragraph

CASES = {
    "en": [
        ("[help],but", "help, but"),
        ("[help], but", "help, but"),
        ("[help] , but", "help , but"),
        ("[help].Can", "help. Can"),
        ("[help]?!Yes", "help?! Yes"),
        ("[help]...and", "help... and"),
        ("[example].org", "example.org"),
        ("[https]://a.org", "https://a.org"),
        ("[U].S.", "U.S."),
        ("U.[S].A. is", "U.S.A. is"),
        ("U.[S].as", "U.S. as"),
        ('are [stuck]," he', 'are stuck," he'),
        ('was [said]"...and', 'was said "...and'),
        ("[using].NET now", "using .NET now"),
        ("[help].Never", "help. Never"),
        ("[wonderful]:)", "wonderful :)"),
        ("[wonderful]:D so", "wonderful :D so"),
        ("[note]:Dogs", "note: Dogs"),
        ("(a [note]:)", "(a note:)"),
        ("[wonderful]—and", "wonderful—and"),
        ("[wonderful]— and", "wonderful — and"),
        ("[soon]-ish", "soon-ish"),
        ("[soon]- and so", "soon - and so"),
        ("[pre]- and post", "pre- and post"),
        ("[about]-5", "about -5"),
        ("[mid]-2020", "mid-2020"),
        ("[the]/etc", "the /etc"),
        ("[and]/or", "and/or"),
        ("[replied]'no'", "replied 'no'"),
        ("[replied]'so'", "replied 'so'"),
        ("[Anna]'s dog", "Anna's dog"),
        ("[Anna]’s.", "Anna’s."),
        ("[parents]' house", "parents' house"),
        ("[the]'90s", "the '90s"),
        ("'so [soon]'[he]", "'so soon' he "),
        ('[said],"[Go],"[and]', 'said, "Go," and '),
        ('[said]"go"', 'said "go"'),
        ("“[Why]?”[asked]", "“Why?” asked "),
        ("[see]([this])[and]", "see (this) and "),
        ("**[very][important]**[and]", "**very important** and "),
        ("[is]**bold**", "is **bold**"),
        ("_[so]_,[and]", "_so_, and "),
        ("`[run]--fast`", "`run --fast`"),
        ("[press][Ctrl]+S", "press Ctrl+S"),
        ("[costs]$5", "costs $5"),
        ("[soon]\nNext", "soon\nNext"),
    ],
    "de": [
        ("„sehr [wichtig]“[und]", "„sehr wichtig“ und "),
        ("[sagte]:»[gut]«", "sagte: »gut«"),
        ("[Ein]- und [Ausgang].", "Ein- und Ausgang."),
        ("[geht]'s gut", "geht's gut"),
    ],
    "fi": [
        ("[EU]:n [kanta]", "EU:n kanta "),
        ("[sanoi]:[hei]", "sanoi: hei "),
        ("[sanoi]”[hyvä]”", "sanoi ”hyvä”"),
        ("[ruoka][ja]-vesi", "ruoka ja -vesi"),
    ],
    "ru": [
        ("«большое [спасибо]»,[да]", "«большое спасибо», да "),
        ("[Да],— [сказал]", "Да, — сказал "),
        ("[кто]-то", "кто-то"),
    ],
    "fr": [
        ("[vraiment]?Oui", "vraiment ? Oui"),
        ("[qu]'il [vient].", "qu'il vient."),
        ("« [bonjour]»", "« bonjour »"),
    ],
    "es": [("[dijo]¿[qué]?[Nada]", "dijo ¿qué? Nada ")],
}
PARAGRAPHS = {
    "en": [
        '"Are you coming?" she asked. "It\'s late, and the well-known café closes at 10:30."',
        "## Notes: see [the guide](https://example.org), **read it** and run `make`; then rest.",
        "My sister's house (the old one) is near the river - about 3.5 km away; we walk there.",
    ],
    "de": ["„Kommst du?“, fragte sie. Der Ein- und Ausgang ist (wie immer) links: bitte warten!"],
    "fi": ["”Tuletko?” hän kysyi. EU:n kanta on selvä, mutta sosiaali- ja terveysala odottaa."],
    "ru": ["— Ты придёшь? — спросила она. Он ответил: «Конечно, как-нибудь потом», и ушёл."],
}


def written(keys, language):
    page = Page(language)
    for word, key in re.findall(r"\[(\w+)\]|(.)", keys, re.DOTALL):
        page.pick(word, 0) if word else page.key(key)
    return page.text


@pytest.mark.parametrize(
    ("language", "keys", "text"), [(code, *case) for code, cases in CASES.items() for case in cases]
)
def test_the_space_of_a_pick_finds_its_place(language, keys, text):
    assert written(keys, language) == text


@given(st.lists(st.sampled_from([*"ab.,:-'\"*()/ NET5\n", "[word]"])), st.sampled_from(list(CASES)))
def test_nothing_but_spaces_is_ever_added_or_lost(keys, language):
    expected = re.sub(r"[\[\] ]", "", "".join(keys))
    assert written("".join(keys), language).replace(" ", "") == expected


@pytest.mark.parametrize("spaces", [True, False])
@pytest.mark.parametrize("language", PARAGRAPHS)
def test_a_paragraph_typed_with_picks_comes_out_exactly(language, spaces):
    predictor = open_predictor(language)
    for paragraph in PARAGRAPHS[language]:
        assert type_paragraph(paragraph, predictor, language, spaces=spaces) == paragraph
