import io

import pytest
from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from foreword.documents.errors import DocumentError
from foreword.documents.prose.formats import whole
from foreword.documents.prose.formats.pages import paragraphs_of


def dictionary(**entries):
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})


def pdf(*pages, password=None):
    writer = PdfWriter()
    font = dictionary(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    for lines in pages:
        page = writer.add_blank_page(600, 800)
        page[NameObject("/Resources")] = dictionary(Font=dictionary(F=font))
        shown = "".join(f"({line}) Tj T* " for line in lines)
        contents = ContentStream(None, writer)
        contents.set_data(f"BT /F 12 Tf 14 TL 50 750 Td {shown}ET".encode())
        page.replace_contents(contents)
    if password:
        writer.encrypt(password)
    writer.write(data := io.BytesIO())
    return data.getvalue()


def test_lines_are_joined_across_pages_without_heads_or_numbers(read):
    first = ["Garden notes", "Spring", "We planted the beans along the wall, where"]
    first += ["Anna had dug a trench, and it was a beau-", "1"]
    second = [
        "Garden notes",
        "tiful day.",
        "The peas came up a week after the beans.",
        "Page 2 of 2",
    ]
    assert read("a.pdf", pdf(first, second)) == [
        "Spring",
        "We planted the beans along the wall, where "
        "Anna had dug a trench, and it was a beautiful day.",
        "The peas came up a week after the beans.",
    ]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("a diﬃcult ﬂoor", "a difficult floor"),
        ("Straßen\xad\nbahn", "Straßenbahn"),
        ("разго-\nво-\nры", "разговоры"),
        ("Ein-\nund Ausgang", "Ein- und Ausgang"),
        ("Baden-\nWürttemberg", "Baden-Württemberg"),
        ("linja-\nauto", "linja-auto"),
        ("кто-\nнибудь", "кто-нибудь"),
        ("long-term and long-\nterm", "long-term and long-term"),
        ("• milk\n• tea", "milk\ntea"),
    ],
)
def test_typesetting_is_undone_and_a_words_own_hyphen_is_kept(lines, expected):
    assert paragraphs_of([lines]) == expected + "\n"


def test_a_scan_and_an_encrypted_file_are_named(read):
    with pytest.raises(DocumentError, match="may be a scan"):
        read("a.pdf", pdf([]))
    with pytest.raises(DocumentError, match="is encrypted"):
        read("a.pdf", pdf(["Secret"], password="key"))


def test_pages_that_unpack_past_the_limit_are_refused(read, monkeypatch):
    monkeypatch.setattr(whole, "LARGEST_UNPACKED_DOCUMENT", 1000)
    with pytest.raises(DocumentError, match="unpacks to over"):
        read("a.pdf", pdf(["word " * 120], ["word " * 120]))


def test_flaws_that_can_be_worked_around_are_not_logged(read, caplog):
    assert read("a.pdf", pdf(["Fine."]).replace(b"startxref\n", b"startxref\n1")) == ["Fine."]
    assert not caplog.records
