"""Lists scored words best first, doing only as much work as the reader asks for."""

from collections.abc import Iterator

from foreword.prediction.columns import Floats


def best_first(scores: Floats) -> Iterator[tuple[float, int]]:
    """Each positive score with its row; ties go to the earlier row. Uses `scores` up.

    A few passes of argmax are far quicker than one partition of the whole vocabulary.
    """
    while len(scores):
        row = int(scores.argmax())
        score = scores.item(row)
        if not score > 0:
            return
        scores[row] = 0
        yield score, row
