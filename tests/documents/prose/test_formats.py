"""The files in samples/ are one document, as LibreOffice Writer saves it in each format."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from damage import damaged_bytes
from foreword.documents.errors import DocumentError
from foreword.documents.prose.formats import whole

SAMPLES = sorted((Path(__file__).parent / "samples").glob("edited.*"))
TRANSITIONAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"


def docx(body, namespace=TRANSITIONAL):
    return {
        "_rels/.rels": '<R><Relationship Type="x/officeDocument" Target="/word/main.xml"/></R>',
        "word/main.xml": f'<document xmlns="{namespace}"><body>{body}</body></document>',
    }


def epub(encrypted):
    return {
        "META-INF/container.xml": '<c><rootfile full-path="book/a.opf"/></c>',
        "META-INF/encryption.xml": f'<e><CipherReference URI="book/{encrypted}"/></e>',
        "book/a.opf": '<p><item id="a" href="a%20b.html" media-type="application/xhtml+xml"/>'
        '<item id="z" href="../z.html" media-type="application/xhtml+xml"/>'
        '<item id="n" href="n.html" media-type="application/xhtml+xml" properties="nav"/>'
        '<itemref idref="n"/><itemref idref="z"/><itemref idref="a"/></p>',
        "book/a b.html": "<p>Second.</p>",
        "book/n.html": "<p>Contents</p>",
        "z.html": '<?xml version="1.0"?><html><head><title/></head><body><p>First.</p></body>',
    }


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.suffix)
def test_changes_are_accepted_and_notes_boxes_and_cells_are_read_once(read, path):
    assert sorted(read(path.name, path.read_bytes())) == [
        "In a box.",
        "It’s Grüße 😀",
        "Only on Sundays.",
        "We like café and tea.",
        "Мы любим чай.",
    ]


@pytest.mark.parametrize("namespace", [TRANSITIONAL, STRICT])
def test_word_shows_content_controls_but_not_placeholders_or_hidden_text(read, namespace):
    body = (
        "<p><sdt><sdtContent><r><t>Typed</t><tab/></r></sdtContent></sdt>"
        "<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent><r><t>Click</t></r></sdtContent></sdt>"
        "<moveFrom><r><t>away</t></r></moveFrom><moveTo><r><t>here</t></r></moveTo>"
        "<r><rPr><vanish/></rPr><t>hidden</t></r><r><instrText>PAGE</instrText></r>"
        '<r><rPr><vanish val="0"/></rPr><t>.</t></r></p>'
    )
    assert read("a.docx", docx(body, namespace)) == ["Typed here."]


def test_rtf_is_known_by_content_and_read_in_its_code_page_without_pictures(read):
    source = b"{\\rtf1\\ansi\\ansicpg1251{\\pict\\bin3 \0}\xff}\\'c4\\'e0\\par C:\\\\v}"
    assert read("a.doc", source) == ["Да", "C:\\v"]


def test_a_book_is_read_in_spine_order_though_its_fonts_are_scrambled(read):
    assert read("a.epub", epub("font.otf")) == ["First.", "Second."]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.epub", epub("a%20b.html"), "locked with DRM"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(99), "locked with a password"),
        ("a.odt", {"META-INF/manifest.xml": "<m><encryption-data/></m>"}, "locked with a password"),
        ("a.docx", docx("<p>"), "is damaged"),
        ("a.odt", {"other": ""}, "is damaged"),
        ("a.pdf", b"%PDF-1.4 and no more", "is damaged"),
        ("a.rtf", "Plain", "not Rich Text"),
        ("a.csv", 'id,text\n1,a\n2,"Open\n3,b\n', "line 3 has a cell that starts with a quot"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_in_plain_words(read, caplog, name, content, cause):
    with pytest.raises(DocumentError, match=f"{name}: .*{cause}"):
        read(name, content)
    assert not caplog.records


@pytest.mark.parametrize("suffix", [".docx", ".odt", ".epub", ".rtf", ".pdf", ".html", ".eml"])
def test_a_document_past_the_limit_is_refused(read, monkeypatch, suffix):
    monkeypatch.setattr(whole, "LARGEST_DOCUMENT", 10**6)
    with pytest.raises(DocumentError, match="is over 1 MB"):
        read(f"a{suffix}", bytes(10**6 + 1))


@pytest.mark.parametrize("suffix", [".docx", ".odt", ".epub"])
def test_a_document_that_unpacks_past_the_limit_is_refused(read, monkeypatch, suffix):
    monkeypatch.setattr(whole, "LARGEST_UNPACKED_DOCUMENT", 10**6)
    with pytest.raises(DocumentError, match="unpacks to over 1 MB"):
        read(f"a{suffix}", {"a": bytes(10**6 + 1)})


@given(st.data(), st.sampled_from(SAMPLES))
def test_a_damaged_document_gives_text_or_is_named(read, data, path):
    try:
        paragraphs = read(path.name, data.draw(damaged_bytes(path.read_bytes())))
    except DocumentError as error:
        assert path.name in str(error)
    else:
        assert b"fonttbl" not in "".join(paragraphs).encode()


@pytest.mark.parametrize(
    "page",
    [
        "<html><head><title>No</title><body><p>One<p>Two",
        "<head><meta charset=utf-8><style>p {}</style><main>One</main>Two",
        "<p>One</p></div></body></html><p>Two<!-- no -->",
        "<font>" * 5000 + "One<br>Two",
    ],
    ids=["open head", "no body", "early end", "deep"],
)
def test_html_with_missing_or_stray_tags_is_read(read, page):
    assert read("a.html", page) == ["One", "Two"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (['"Open', "Next", 'Six feet 2"'], ['"Open', "Next", 'Six feet 2"']),
        (['"Yes," she said', "Next"], ['"Yes," she said', "Next"]),
        (['"One\nand ""two"""', "Next"], ["One", 'and "two"', "Next"]),
    ],
)
@pytest.mark.parametrize("row", ["1\t{}\n", "{}\t1\n"])
def test_a_quotation_mark_in_a_tab_separated_cell_swallows_no_row(read, cells, expected, row):
    assert read("a.tsv", "".join(map(row.format, ["text", *cells]))) == expected


def test_a_table_of_one_column_keeps_its_commas_and_quotation_marks(read):
    assert read("a.tsv", 'text\n"Open, and\nnext\n') == ['"Open, and', "next"]
