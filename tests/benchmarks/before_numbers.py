"""How often the bar has a strange word where the text has a number.

A word is strange if it is rarer than one in a million, and the paragraph has not had it.

Usage: before_numbers.py FILE...
"""

import re
import sys
from itertools import chain
from pathlib import Path

from foreword.prediction import open_predictor

PLACES = 300

if __name__ == "__main__":
    lines = [line for name in sys.argv[1:] for line in Path(name).read_text("utf-8").splitlines()]
    found = (re.search(r"(?<=\w )\d", line[:300]) for line in lines)
    places = [match.string[: match.start()] for match in found if match][:PLACES]
    for neural in (False, True):
        predictor = open_predictor("en", neural=neural)
        strange = [
            [
                found.text
                for found in predictor.suggest(text)
                if found.kind == "word"
                and predictor.model.rate(found.text) < 1e-6
                and found.text not in text
            ]
            for text in places
        ]
        predictor.close()
        print(
            f"neural={neural}: {sum(map(bool, strange))} of {len(places)}",
            *list(chain(*strange))[:20],
        )
