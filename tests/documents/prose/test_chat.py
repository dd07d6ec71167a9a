import pytest

from foreword.documents.prose.reading import authors_of

STAMPS = [
    "1/31/24, 9:05\u202fPM - ",
    "31/01/2024, 21:05 - ",
    "31/01/2024,\xa021:05\xa0-\xa0",
    "31.01.24, 9:05 abends - ",
    "31.1.2024 klo 21.05 - ",
    "31/1/24, 9:05 p.\xa0m. - ",
    "2024-01-31, 21 h 05 - ",
    "31/01/2024 à 21:05 - ",
    "[1/31/24, 9:05:33\u202fPM] ",
    "[31.01.2024, 21:05:33] ",
    "[31.1.2024 klo 21.05.33] ",
    "\u200e[31/01/2024 21:05:33] ",
    "[21:05, 31/01/2024] ",
]
ENTRIES = [
    "Messages and calls are end-to-end encrypted.",
    'Ann Lee changed the group name to "Plan: tea"',
    "Ann Lee: Shall we meet?\nNote: at 10:30",
    "~\u202fБоб: Да, давай",
    "Ann Lee: Good",
]


def chat(entries, stamp=STAMPS[0]):
    return "".join(f"{stamp}{entry}\r\n" for entry in entries)


@pytest.mark.parametrize("stamp", STAMPS)
def test_only_what_people_typed_is_read(read, stamp):
    expected = ["Shall we meet?", "Note: at 10:30", "Да, давай", "Good"]
    assert read("chat.txt", chat(ENTRIES, stamp)) == expected


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("<Media omitted>", []),
        ("<Без медиафайлов>", []),
        ("\u200eBild weggelassen", []),
        ("\u200e<attached: 0001-PHOTO.jpg>", []),
        ("\u200eMessages and calls are end-to-end encrypted.", []),
        ("a.pdf • \u200e3 pages \u200edocument omitted", []),
        ("Diese Nachricht wurde gelöscht.", []),
        ("Poistit tämän viestin", []),
        ("null", []),
        ("ubicación: https://maps.google.com/?q=1,2", []),
        ("POLL:\nTea?\nOPTION: Yes (1 vote)", []),
        ("\u200eIMG-20240131-WA0001.jpg (fichier joint)\nRegarde", ["Regarde"]),
        ("Look \u200eimage omitted", ["Look"]),
        ("At ten <This message was edited>", ["At ten"]),
        ("Thanks @\u2068Ann Lee\u2069 <3", ["Thanks <3"]),
    ],
)
def test_placeholders_are_left_out(read, text, typed):
    assert read("chat.txt", chat(["Bob: Hi", f"Bob: {text}"])) == ["Hi", *typed]


def test_authors_are_counted_and_chosen_by_name_inside_an_export(read, member):
    export = {"_chat.txt": chat(ENTRIES)}
    assert authors_of(member("chat.zip", export)) == {"Ann Lee": 2, "Боб": 1}
    assert read("chat.zip", export, authors=["Боб"]) == ["Да, давай"]


def test_a_diary_is_not_taken_for_a_chat(read):
    diary = chat(["Went to the shop.", "Rain all day."], STAMPS[1])
    assert read("diary.txt", diary) == diary.splitlines()
