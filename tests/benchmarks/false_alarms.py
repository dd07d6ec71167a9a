"""How many words are underlined, for each hundred words in lower case.

Every underline counts as a false alarm, even on a real misspelling, so this is an upper bound.

Usage: false_alarms.py LANGUAGE FILE...
"""

import re
import sys
from pathlib import Path

from foreword.prediction import open_predictor

if __name__ == "__main__":
    predictor = open_predictor(sys.argv[1])
    for path in map(Path, sys.argv[2:]):
        text = path.read_text(encoding="utf-8")
        lower_case = sum(map(str.islower, re.findall(r"[^\W\d_]+(?:['’][^\W\d_]+)*", text)))
        flagged = [text[start:stop] for start, stop in predictor.misspellings(text)]
        print(
            f"{path.parent.name}/{path.name}: {100 * len(flagged) / lower_case:.2f}", *flagged[:12]
        )
