"""Tells a mail's own text from what it quotes or forwards, and from its signature.

Mail programs mark these in English, German, Finnish, Russian, French or Spanish, whichever
language the mail itself is in.
"""

import re
from collections.abc import Sequence

# A longer line is the writer's own. This also bounds the time that the patterns take.
_LONGEST_MARK = 300
_FIELD = re.compile(
    r"(?i)\*?(?:(?P<sender>from|von|lähettäjä|от|от кого|de)"
    r"|(?P<proof>sent|gesendet|lähetetty|отправлено|envoyé|enviado|enviado el"
    r"|subject|betreff|aihe|тема|objet|sujet|asunto)"
    r"|date|datum|päivämäärä|päiväys|дата|fecha|to|an|vastaanottaja|кому|à|pour|para|cc)\s?\*?:"
)
_FIELD_LINES = 10
_REST_IS_OTHERS = re.compile(
    r"(?i)-{2,}+ ?(?:original[ -]?(?:message|nachricht)|forwarded (?:message|by .*)"
    r"|(?:ursprüngliche|weitergeleitete) nachricht"
    r"|(?:alkuperäinen|välitetty|edelleenlähetetty|lähetetty) viesti.*"
    r"|(?:исходное|пересылаемое|перенаправленное|пересланное) сообщение"
    r"|(?:message|mail) (?:d['’]origine|original|transféré)|mensaje (?:original|reenviado)"
    r"|begin pgp (?:signature|message)) ?-{2,}"
    r"|(?:begin forwarded message|anfang der weitergeleiteten nachricht|välitetty viesti alkaa"
    r"|начало переадресованного (?:сообщения|письма)|début du message (?:réexpédié|transféré)"
    r"|inicio del mensaje reenviado)\s?:"
)
_NOT_PROSE = re.compile(
    r"(?i)[-_=]{3,}|\[(?:cid|image):.*\]"
    r"|(?:(?:sent from|get|von|gesendet von|lähetetty|отправлено (?:с|из)|envoyé (?:de|depuis)"
    r"|enviado desde) (?:(?:my|meinem|minun|моего|mon|mi) )?"
    r"(?:iphone|ipad|android|samsung|galaxy|huawei|blackberry|outlook|mail for|yahoo|мобильной)"
    r"\S*(?: \S+){0,3})"
)
_WROTE = re.compile(
    r"(?i)\b(?:wrote|writes|schrieb|kirjoitti|(?:на)?писала?|пишет|a écrit|escribió)\b"
)
_ADDRESS = re.compile(r"[<(]\s?[^\s@]+@\S")
_ADDRESS_END = re.compile(r">\)? ?(?:wrote|kirjoitti|a écrit|escribió)?\s?:")
_TIME = re.compile(r"\b\d\d?(?::|h)\d\d\b|\bklo \d")
_DATE = re.compile(r"\b(?:199|20\d)\d\b|\b\d\d?[./-]\d\d?[./-]\d\d\b")
_OPENING = re.compile(r"(?:On|Am|Le|El) ")
_ATTRIBUTION_LINES = 3
_LONGEST_SIGNATURE = 8, 80  # lines, and characters in each


def own_lines(lines: Sequence[str]) -> list[str]:
    """Answers between and below quoted lines are kept."""
    own: list[str] = []
    for at, line in enumerate(lines):
        mark = line.strip() if len(line) <= _LONGEST_MARK else ""
        if line == "-- " or _REST_IS_OTHERS.fullmatch(mark):
            break
        if _FIELD.match(mark) and _is_header(lines[at : at + _FIELD_LINES]):
            break
        if mark.endswith(":") and not _is_quoted(mark):
            text, length = _unwrapped_attribution(own, mark)
            following = next(filter(str.strip, lines[at + 1 : at + _FIELD_LINES]), "")
            if _is_attribution(text, _is_quoted(following)):
                del own[len(own) - length + 1 :]
                if _is_quoted(following):
                    continue
                break
        own.append("" if _is_quoted(line) or _NOT_PROSE.fullmatch(mark) else line)
    return _without_signature(own)


def _is_quoted(line: str) -> bool:
    # An attribution can wrap just before the end of its address.
    return line.lstrip().startswith(">") and not _ADDRESS_END.fullmatch(line)


def _is_header(lines: Sequence[str]) -> bool:
    """A journey has a From and a To as well, but no address, subject or time of sending."""
    fields = [field for line in lines if (field := _FIELD.match(line.strip()))]
    senders = [field for field in fields[:3] if field["sender"]]
    if not senders or len(fields) < 2:
        return False
    return "@" in senders[0].string or any(field["proof"] for field in fields)


def _unwrapped_attribution(before: Sequence[str], last: str) -> tuple[str, int]:
    """What may be "On DATE, NAME wrote:" and ends in `last`, and how many lines it takes."""
    text = last
    if not _DATE.search(last):
        for length, line in enumerate(reversed(before[1 - _ATTRIBUTION_LINES :]), 2):
            if not 0 < len(line.strip()) <= _LONGEST_MARK:
                break
            text = f"{line.strip()} {text}"
            if _DATE.search(line) and (
                _OPENING.match(line) or _TIME.search(line) or _ADDRESS.search(line)
            ):
                return text, length
    return last, 1


def _is_attribution(text: str, has_quote: bool) -> bool:
    """Where no quoted line follows, the rest of the mail is at stake, so more proof is needed."""
    wrote, address = bool(_WROTE.search(text)), bool(_ADDRESS.search(text))
    date, time = bool(_DATE.search(text)), bool(_TIME.search(text))
    if has_quote:
        return wrote or address or (date and time)
    if wrote:
        return address or (date and (time or bool(_OPENING.match(text))))
    return address and date and time


def _without_signature(lines: list[str]) -> list[str]:
    """A signature's "-- " often loses its space, and then looks like a break in the text."""
    most_lines, most_characters = _LONGEST_SIGNATURE
    filled = [at for at, line in enumerate(lines) if line.strip()]
    for at in reversed(filled[-most_lines - 1 :]):
        if lines[at].strip() == "--":
            return lines[:at]
        if len(lines[at]) > most_characters:
            break
    return lines
