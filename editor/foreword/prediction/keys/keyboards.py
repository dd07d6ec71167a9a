"""Which letters lie next to each other on a keyboard."""

from functools import cache


@cache
def neighbours(rows: tuple[str, ...]) -> dict[str, str]:
    """For each letter, those whose keys touch its key. Each row is half a key further right."""
    letters = {(y, x): letter for y, row in enumerate(rows) for x, letter in enumerate(row)}
    touching = ((0, -1), (0, 1), (-1, 0), (-1, 1), (1, -1), (1, 0))
    return {
        letter: "".join(letters.get((y + down, x + right), "") for down, right in touching)
        for (y, x), letter in letters.items()
    }
