import gzip
import json
import textwrap
import zipfile

import pytest

from foreword.documents.errors import DocumentError
from foreword.documents.prose import members, plain
from foreword.documents.prose.members import list_members
from foreword.documents.prose.reading import read_prose
from support import SENTENCES

EXPECTED = ["A fine title", "We like café & tea, very much."]
MAIL = (
    "From: a@example.org\nSubject: Hidden\nContent-Type: text/plain; charset=iso-8859-1\n"
    "Content-Transfer-Encoding: quoted-printable\n\n{}\n\n"
    "On Monday, Bob <b@example.org> wrote:\n> Somebody else's words\n"
)


def paragraphs(path, **options):
    [member] = list_members(path, print)
    return [line for block in read_prose(member, **options) for line in block.splitlines() if line]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.md",
            "---\nk: v\n---\n# A *fine* title\n\n```\ncode\n```\n"
            "We like [café](http://x.org) & tea,\nvery much.",
        ),
        (
            "a.html",
            "<head><title>No</title></head><h1>A <i>fi</i>ne title</h1>"
            "<script>no</script><p>We like caf&eacute; &amp; tea,\n very much.",
        ),
        ("a.eml", MAIL.format("A fine title\n\nWe like caf=E9 & tea, very much.")),
        (
            "a.mbox",
            "".join(
                f"From a Mon\n{MAIL.format(body)}\n"
                for body in ("A fine title", "We like caf=E9 & tea, very much.")
            ),
        ),
        ("a.csv", 'id,text\n1,A fine title\n2,"We like café & tea, very much."\n'),
        (
            "a.csv",
            "\ufeffExport of today\r\n\r\nid; Text \r\n1;A fine title\r\n;\r\n"
            "2;We like café & tea, very much.\r\n",
        ),
        ("a.jsonl", "".join(json.dumps({"text": line}) + "\n\n" for line in EXPECTED)),
    ],
    ids=["md", "html", "eml", "mbox", "csv", "spreadsheet", "jsonl"],
)
def test_only_the_prose_is_read_and_through_compression_too(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    (tmp_path / f"{name}.gz").write_bytes(gzip.compress(text.encode()))
    assert paragraphs(tmp_path / name) == paragraphs(tmp_path / f"{name}.gz") == EXPECTED


@pytest.mark.parametrize("width", [40, 72, 100])
def test_hard_wrapping_is_undone_and_short_lines_are_left(tmp_path, width):
    lines = SENTENCES.splitlines()
    long = [" ".join(lines[at : at + 4]) for at in range(0, len(lines), 4)]
    (tmp_path / "a.txt").write_text(
        "\n\n".join(textwrap.fill(one, width) for one in long), encoding="utf-8"
    )
    (tmp_path / "b.txt").write_text(SENTENCES, encoding="utf-8")
    assert paragraphs(tmp_path / "a.txt") == long
    assert paragraphs(tmp_path / "b.txt") == lines


def test_blocks_part_no_line_and_no_character(tmp_path, monkeypatch):
    monkeypatch.setattr(plain, "BLOCK", 501)
    (tmp_path / "a.txt").write_bytes(SENTENCES.replace("\n", "\r\n").encode("utf-16"))
    assert paragraphs(tmp_path / "a.txt") == SENTENCES.splitlines()


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", b"id,body\n1,x", "no column 'text'"),
        ("a.jsonl", b'{"text": "a"}\n{"text": 3}', "line 2"),
        ("a.docx", b"PK not really", "is damaged"),
        ("a.zip", b"PK not really", "is damaged"),
        ("a.txt", b"x" * 300, "line of over 200"),
    ],
)
def test_damage_is_named(tmp_path, monkeypatch, name, data, cause):
    monkeypatch.setattr(plain, "LONGEST_LINE", 200)
    (tmp_path / name).write_bytes(data)
    with pytest.raises(DocumentError, match=f"{name}.*{cause}"):
        paragraphs(tmp_path / name)


def test_an_archive_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(members, "LARGEST_UNPACKED", 1000)
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", "a " * 1000)
    with pytest.raises(DocumentError, match="unpacks to over"):
        list_members(tmp_path / "a.zip", print)
