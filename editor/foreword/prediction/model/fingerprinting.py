"""Takes a model's fingerprint from its vocabulary, as its header stores it."""

from typing import Any

import numpy as np
from msgspec import structs

from foreword.prediction.model.columns import section
from foreword.prediction.model.model_file import Columns
from foreword.prediction.model.word_list import WordList
from foreword.prediction.text.fingerprint import WORDS_READ, make_fingerprint


def stored_fingerprint(columns: Columns) -> dict[str, Any]:
    words, rates = WordList(section("vocabulary", columns)), columns["frequencies"]
    commonest = np.argsort(-rates, kind="stable")[:WORDS_READ].tolist()
    kept = (word for word in commonest if words.keys[word] and not words.misspelt.item(word))
    return structs.asdict(make_fingerprint((words.form(word), rates.item(word)) for word in kept))
