"""Makes the shipped fingerprints of wordfreq's languages."""

from itertools import islice

import msgspec
import wordfreq

from foreword.prediction.text.fingerprint import WORDS_READ, Fingerprint, make_fingerprint
from foreword.prediction.text.more_languages import more_languages


def packed_fingerprints() -> bytes:
    left_out = {code for code, listed in more_languages().languages.items() if listed.left_out}
    codes = sorted(wordfreq.available_languages("small").keys() - left_out)
    return msgspec.msgpack.encode({code: _fingerprint(code) for code in codes})


def _fingerprint(code: str) -> Fingerprint:
    rates = wordfreq.get_frequency_dict(code, "small")
    return make_fingerprint(islice(rates.items(), WORDS_READ))
