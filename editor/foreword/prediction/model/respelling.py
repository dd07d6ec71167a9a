"""Spells words roughly as they sound, so that `knowledge` and `nolij` come out nearly alike.

The stored sound index is made with these rules: a change to them needs new models.
"""

import re
from collections.abc import Sequence
from functools import cache

from foreword.prediction.text.languages import base_code

# "pattern>replacement", in order. C is the sound of "chin", S of "ship" and T of "thin".
_RULES = {
    "en": r"""
        \n[kgp]n>\nn \nps>\ns \nwr>\nr \nwho>\nho \nwh>\nw \nx>\nz \nrh>\nr
        ph>f ough(?=t)>o augh(?=t)>o (?<=[rtn])ough\n>uf\n (?<=[cl])[oa]ugh>af ough>o eigh>a igh>i
        gh(?=[aeiou])>g gh> gn(?=s?\n|ed\n)>n mb\n>m\n mn\n>m\n bt>t
        tch>C sch>sk ch(?=[rln])>k (?<=sy)ch>k ch>C sh>S th>T
        (?<=s)ti(?=[oa])>C (?<=\w)(?:ss|sc|[tcs])i(?=[oa]|en)>S xi(?=o)>kS (?<=\w)tu(?=r[eai]|a)>Cu
        (?<=\w)ss?u(?=r[eai]|al)>Su zh>S dge?>j g(?=[eiy])>j
        s?c(?=[eiy])>s que\n>k\n gue\n>g\n qu>kw gu(?=[aei])>g [cq]>k x>ks z>s
        st(?=le|en\n)>s (?<=[aeiou])h(?![aeiouy])> (?<=[^aeiou\n])le\n>el\n
        (?<=[aeiouy][^aeiou\n])e(?=s?\n|ly\n|ment|ful)> (?<=\w\w[^aeiou\n])e\n>\n
        e[ea]|ie|ei>e oo|ou|ew|ue|eu>u a[iy]>a oa|ow|a[uw]>o (?<=\w)y>i (\w)\1>\1
    """,
    "de": r"sch>S ph>f v>f ck>k ie>i (?<=[aeiou])h> dt>t t?z>ts x>ks [cq]>k ai>ei (\w)\1>\1",
    "ru": r"[ьъ]> о>а [еэяы]>и ю>у (\w)\1>\1",
}
_OTHER_LANGUAGES = r"(\w)\1>\1"


def respell(keys: Sequence[str], language: str) -> list[str]:
    text = "\n".join(["", *keys, ""])
    for pattern, replacement in _rules(language):
        text = pattern.sub(replacement, text)
    return [sound or key for sound, key in zip(text.split("\n")[1:-1], keys, strict=True)]


@cache
def _rules(language: str) -> list[tuple[re.Pattern[str], str]]:
    rules = (rule.split(">") for rule in _RULES.get(base_code(language), _OTHER_LANGUAGES).split())
    return [(re.compile(pattern), new.replace(r"\n", "\n")) for pattern, new in rules]
