"""Whether two words are forms of one."""

from rapidfuzz.distance import Prefix

from foreword.prediction.text.languages import Language

SHORTEST_STEM, LONGEST_ENDING = 2, 4


def shares_stem(one: str, other: str, language: Language) -> bool:
    endings, vowels = language.endings.split(), language.sounds.vowels
    shared = Prefix.similarity(one, other)
    if not endings:
        rests = one[shared:], other[shared:]
        # Where both go on with a consonant, they are different words: `klein`, `Kleid`.
        are_endings = any(rest[:1] in vowels for rest in rests)
        is_stem = shared >= min(len(one), SHORTEST_STEM + 1) and shared > len(rests[0])
        return are_endings and is_stem and max(map(len, rests)) <= LONGEST_ENDING
    # A stem's last consonant may be doubled before an ending.
    return any(
        all(
            not word[at:]
            or word[at:] in endings
            or (word[at] == word[at - 1] and word[at + 1 :] in endings)
            for word in (one, other)
        )
        for at in range(max(SHORTEST_STEM, shared - 2), shared + 1)
    )
