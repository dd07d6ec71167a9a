import pytest

from foreword.documents.prose import reading
from foreword.documents.prose.members import list_members
from foreword.documents.prose.reading import authors_of, is_prose

FRENCH = "C’est déjà l’été, et nous irons à la plage près de la forêt après le déjeuner."
RUSSIAN = "Привет, мы приедем завтра вечером и привезём всё, что нужно для праздника."


def mail(body, kind="text/plain; charset=utf-8", sender="Ann <Ann@Example.org>"):
    headers = f"From: {sender}\nSubject: Hidden\nContent-Type: {kind}\n\n".encode()
    return headers + (body.encode() if isinstance(body, str) else body) + b"\n"


def mailbox(*mails):
    return b"".join(b"From - Mon Jan  1 10:00:00 2024\n" + one + b"\n" for one in mails)


@pytest.mark.parametrize(
    ("text", "codec", "label"),
    [
        (FRENCH, "cp1252", ""),
        (FRENCH, "cp1252", "; charset=iso-8859-1"),
        (FRENCH, "cp1252", "; charset=us-ascii"),
        (FRENCH, "cp1252", "; charset=utf-8"),
        (FRENCH, "cp1252", "; charset=unknown-8bit"),
        (FRENCH, "utf-8", ""),
        (FRENCH, "utf-8", "; charset=iso-8859-1"),
        (RUSSIAN, "cp1251", ""),
        ("Да", "koi8-r", "; charset=KOI8-R"),
        ("Plain words", "ascii", "; charset=windows-874"),
        ("Plain words", "ascii", "; charset=hex"),
    ],
)
def test_a_missing_or_wrong_charset_loses_no_letter(read, text, codec, label):
    assert read("a.eml", mail(text.encode(codec), f"text/plain{label}")) == [text]


@pytest.mark.parametrize(
    "bad",
    [
        mail(bytes(range(256)) * 4, "text/plain; charset=unknown-8bit"),
        mail("x", "multipart/mixed"),
        mail("x", "text/plain; charset*=\0''%ff; name*0*=x''%; name*=y", sender='"<@:;\xff'),
        mail("x", "text/plain; charset*=a\0b''x", sender="(" * 5000),
        b"From: a@example.org\n" + b"Content-Type: message/rfc822\n\n" * 3000,
    ],
    ids=["binary", "no parts", "broken parameters", "broken sender", "nested"],
)
def test_a_bad_message_costs_only_itself(read, bad):
    found = read("a.mbox", mailbox(mail("Before"), bad, mail("After")))
    assert (found[0], found[-1]) == ("Before", "After")


@pytest.mark.parametrize(
    "body",
    [
        "Two things.\n-first thing\n- second thing\n__init__ is next\nThanks,\nAnn",
        "The trip:\nFrom: Berlin\nTo: Paris\nDate: Monday\nSee you there.",
        "In 2019 my doctor wrote:\nRest more.",
        "Hello.\nFrom next Mon on we are closed.\nSent from my heart, with love.",
        "One.\n--\n" + "A long second part follows the break. " * 3 + "Done.",
    ],
)
def test_the_writers_own_text_is_whole(read, body):
    assert read("a.mbox", mailbox(mail(body))) == body.split("\n")


ATTRIBUTIONS = [
    "On Mon, Jan 1, 2024 at 10:00 AM Bob Miller <\nbob@example.org> wrote:",
    "On 1/1/24 10:00, Bob wrote:",
    "Am 01.01.24 um 10:00 schrieb Bob:",
    "Am Mo., 1. Jan. 2024 um 10:00 Uhr schrieb Bob Müller <bob@example.org\n>:",
    "Bob <bob@example.org> schrieb am Mo., 1. Jan. 2024,\n10:00:",
    "ma 1. tammik. 2024 klo 10.00 Bob (bob@example.org)\nkirjoitti:",
    "Bob kirjoitti 1.1.2024 klo 10.00:",
    "пн, 1 янв. 2024 г. в 10:00, Боб <bob@example.org>:",
    "01.01.2024 10:00, Боб пишет:",
    "Le 1 janv. 2024 à 10:00, Bob <bob@example.org> a\nécrit\xa0:",
    "El lun, 1 ene 2024 a las 10:00, Bob (<bob@example.org>) escribió:",
]


@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
def test_answers_above_between_and_below_quotations_are_kept(read, attribution):
    body = f"Above.\n\n{attribution}\n\n> Theirs\nBetween.\n>> Theirs\n\nBelow."
    assert read("a.eml", mail(body)) == ["Above.", "Between.", "Below."]


@pytest.mark.parametrize(
    "mark",
    [
        *ATTRIBUTIONS,
        "________________________________\nFrom: Bob\nSent: Monday\nTo: Ann",
        "*Von:* Bob\n*Gesendet:* Montag\n*An:* Ann",
        "Lähettäjä: Bob\nLähetetty: maanantai",
        "От: Боб\nДата: понедельник\nКому: Анна\nТема: Чай",
        "De\xa0: Bob\nEnvoyé\xa0: lundi",
        "De: Bob <bob@example.org>\nFecha: lunes",
        "-----Ursprüngliche Nachricht-----",
        "---------- Forwarded message ---------",
        "-------- Пересылаемое сообщение --------",
        "Sent from my iPhone\n\nBegin forwarded message:",
        "-- ",
        "--",
    ],
)
def test_what_follows_a_reply_header_or_signature_mark_is_left_out(read, mark):
    assert read("a.eml", mail(f"Mine.\n\n{mark}\n\nNot mine.")) == ["Mine."]


def test_html_mail_loses_its_quotations(read):
    body = "<div>Above.</div><div>Am 1.1.24 schrieb Bob:</div><blockquote><p>No</blockquote>Below."
    assert read("a.eml", mail(body, "text/html")) == ["Above.", "Below."]


def test_one_alternative_is_read_and_no_attachment(read):
    body = (
        "--a\nContent-Type: multipart/alternative; boundary=b\n\n"
        "--b\nContent-Type: text/plain; format=flowed; delsp=yes\n\nOne  \nli \nne.\n"
        "--b\nContent-Type: text/html\n\n<p>One line.\n--b--\n"
        "--a\nContent-Disposition: attachment\n\nAttached\n"
        "--a\nContent-Type: message/rfc822\n\nFrom: b@example.org\n\nForwarded\n--a--"
    )
    assert read("a.eml", mail(body, "multipart/mixed; boundary=a")) == ["One line."]


@pytest.mark.parametrize("name", ["Sent", "Dr. Who", "1704103200.M1P2.host,S=99"])
@pytest.mark.parametrize("content", [mail("Mine."), mailbox(mail("Mine."))], ids=["one", "box"])
def test_mail_is_known_by_its_content(read, member, name, content):
    assert is_prose(member(name, content))
    assert read(name, content.replace(b"\n", b"\r\n")) == ["Mine."]
    assert not is_prose(member("Sent.msf", "// An index"))


@pytest.mark.parametrize("end", [b"\r\n", b"\r"])
def test_a_mailbox_may_have_any_line_ends(read, end):
    assert read("Sent", mailbox(mail("One."), mail("Two.")).replace(b"\n", end)) == ["One.", "Two."]


def test_a_mailbox_of_several_blocks_is_read_to_its_end(read, monkeypatch):
    monkeypatch.setattr(reading, "BLOCK", 2)
    assert read("Sent", mailbox(mail("One."), mail("Two."))) == ["One.", "Two."]


def test_a_maildirs_hidden_folders_are_listed(tmp_path):
    for name in (".Sent/cur/1.host", ".git/objects/1"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_bytes(mail("Mine."))
    assert [found.name for found in list_members(tmp_path, print)] == ["1.host"]


def test_authors_are_counted_and_chosen_by_address(read, member):
    box = mailbox(mail("One."), mail("Two.", sender="Müller, Bob <b@example.org>"), mail("Three."))
    assert authors_of(member("Inbox", box)) == {"ann@example.org": 2, "b@example.org": 1}
    assert read("Inbox", box, authors={"ann@example.org"}) == ["One.", "Three."]
    assert read("Inbox", box, authors=()) == []


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_other_files_have_no_authors_to_choose_from(read, member, name):
    assert not authors_of(member(name, "Mine."))
    assert read(name, "Mine.", authors=()) == ["Mine."]
