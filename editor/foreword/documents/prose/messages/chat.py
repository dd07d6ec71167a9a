"""WhatsApp's exported chats, as Android and iOS write them in any locale."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from foreword.documents.prose.messages.message import Message

_DATE = r"\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}"
# Words may come before and after it: "klo 9.05", "9:05 p. m.", "9:05 abends".
_TIME = r"[^\d\]]{0,8}\d\d?(?:[:.]| ?h ?)\d\d(?:[:.]\d\d)?[^\d\]:–-]{0,14}?"
_STAMP = re.compile(
    r"[\ufeff\u200e\u200f]*"
    rf"(?:\[(?:{_DATE}{_TIME}|{_TIME}, {_DATE})\]|{_DATE}{_TIME}(?:\s[-–]|:))\s"
)
# A colon inside quotation marks belongs to a notice about the group's name.
_SENDER = re.compile(r'((?:[^:"“„«]|["“„«][^:"“”»]{0,40}["“”»]){1,80}):(?:\s|$)')
_INVISIBLE = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# iOS puts this mark before all that WhatsApp itself says. On Android only the words tell.
_IOS_MARK = "\u200e"
_NOTICE = re.compile(
    r"(?i)null|<[^<>]*>|(?:poll|umfrage|kysely|опрос|sondage|encuesta) ?:\n(?s:.*)"
    r"|[^:\n]{1,30}: https://maps\.google\.com/\S+"
    r"|(?:this message was deleted|you deleted this message|waiting for this message"
    r"|missed (?:voice|video) call|live location shared"
    r"|(?:image|video|audio|sticker|gif|document|contact card) omitted"
    r"|diese nachricht wurde gelöscht|du hast diese nachricht gelöscht"
    r"|verpasster (?:sprach|video)anruf|live-standort (?:wird )?geteilt"
    r"|tämä viesti (?:on )?poistett(?:u|iin)|poistit tämän viestin|vastaamaton (?:ääni|video)puhelu"
    r"|(?:данное|это) сообщение (?:было )?удалено|вы удалили (?:данное|это) сообщение"
    r"|пропущенный (?:аудио|видео)звонок"
    r"|ce message a été supprimé|vous avez supprimé ce message|appel (?:vocal|vidéo) manqué"
    r"|se eliminó este mensaje|este mensaje fue eliminado|eliminaste este mensaje"
    r"|(?:llamada(?: de voz)?|videollamada) perdida)\.?"
)
_NOT_TYPED = re.compile(
    r"(?m)\A.{1,200}\.\w{2,4} \([^\W\d]+(?: [^\W\d]+){1,2}\)$"  # IMG-1.jpg (file attached)
    r"|\A.{1,200}\.\w{2,4} (?:• |\u200e).*"  # a.pdf • 3 pages
    r"|\u200e.*"
    r"|<[^\W\d][^<>\n]{5,60}>$"  # <This message was edited>
    r"|@(?:\u2068[^\u2068\u2069]*\u2069|\d{7,})"  # a mention
)
_LINES_SAMPLED = 200
_TITLE_LINES = 3


def is_chat(opening: str) -> bool:
    """A diary may have a date and time on each line too, but no sender after them."""
    lines = list(filter(str.strip, opening.split("\n", _LINES_SAMPLED)[:_LINES_SAMPLED]))
    if not any(map(_STAMP.match, lines[:_TITLE_LINES])):
        return False
    entries = [line[stamp.end() :] for line in lines if (stamp := _STAMP.match(line))]
    return 3 * sum(bool(_SENDER.match(entry)) for entry in entries) >= len(entries)


def read_chat(lines: Iterable[str]) -> Iterator[Message]:
    for entry in _entries(lines):
        if sender := _SENDER.match(entry.partition("\n")[0]):
            text = entry[sender.end() :].strip()
            if typed := _typed(text):
                # A tilde marks someone who is not among the contacts.
                name = _INVISIBLE.sub("", sender[1]).removeprefix("~")
                yield Message(" ".join(name.split()), partial(str, typed + "\n"))


def _entries(lines: Iterable[str]) -> Iterator[str]:
    """All that stands between one time stamp and the next."""
    entry: list[str] = []
    for line in lines:
        if stamp := _STAMP.match(line):
            yield "".join(entry)
            entry = [line[stamp.end() :]]
        elif entry:
            entry.append(line)
    yield "".join(entry)


def _typed(text: str) -> str:
    if _NOTICE.fullmatch(text.lstrip(_IOS_MARK)):
        return ""
    lines = _INVISIBLE.sub("", _NOT_TYPED.sub("", text)).split("\n")
    return "\n".join(" ".join(line.split()) for line in lines).strip()
