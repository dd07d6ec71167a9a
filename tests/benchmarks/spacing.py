"""Wrong places per 1,000 words when real prose is typed with picks, and no Backspace.

Usage: spacing.py LANGUAGE FILE... [--show]
"""

import sys
from pathlib import Path

from rapidfuzz.distance import Levenshtein

sys.path.append(str(Path(__file__).parents[1]))
from foreword.prediction import open_predictor
from pick_typist import WORD, type_paragraph

MOST_WORDS = 4000


def main(language, *names):
    predictor = open_predictor(language)
    for path in (Path(name) for name in names if name != "--show"):
        words, wrong = 0, {True: 0, False: 0}
        for line in path.read_text(encoding="utf-8").splitlines():
            if words < MOST_WORDS and (line := " ".join(line.split())):
                words += len(WORD.findall(line))
                for spaces in wrong:
                    typed = type_paragraph(line, predictor, language, spaces=spaces)
                    # A space on the wrong side of a mark is one place, not two.
                    places = sorted({edit.src_pos for edit in Levenshtein.editops(line, typed)})
                    places = [p for n, p in enumerate(places) if not n or p - places[n - 1] > 2]
                    wrong[spaces] += len(places)
                    for place in places if "--show" in names else ():
                        near = line[max(0, place - 14) : place + 12]
                        print(f"  {'typed' if spaces else 'left '}: {near!r}")
        typed, left = (1000 * count / words for count in wrong.values())
        print(f"{path.name}: {words:,} words; spaces typed {typed:.2f}, left out {left:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
