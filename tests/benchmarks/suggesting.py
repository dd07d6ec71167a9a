"""One call of `suggest`, against Onboard's engine. Both learn as the same ideal typist goes."""

import re
import statistics
import sys

from setting import MissingError, Row, percentile

from foreword.prediction import Suggestion, open_predictor
from foreword_builder.evaluation.typist import documents, type_documents

_WORDS = 10_000
_WORDS_FOR_ONBOARD = 1500


class Onboard:
    """With the settings of the application: a system model under a user's model with a cache."""

    def __init__(self):
        sys.path.append("/usr/lib/python3/dist-packages/Onboard")
        try:
            import pypredict
        except ImportError:
            raise MissingError("Debian's onboard and onboard-data, and their Python") from None
        self._engine, self._user = pypredict, pypredict.CachedDynamicModel()
        self._system = pypredict.DynamicModel()
        self._system.load("/usr/share/onboard/models/en_US.lm")
        self._system.smoothing = self._user.smoothing = "abs-disc"
        self._user.recency_ratio, self._user.recency_halflife = 0.811, 96
        self._user.recency_smoothing = "jelinek-mercer"
        self._user.recency_lambdas = [0.404, 0.831, 0.444]
        self._both = pypredict.overlay([self._system, self._user])

    def suggest(self, text, count):
        context = self._engine.tokenize_context(text[-200:])[0]
        options = self._engine.LanguageModel.CASE_INSENSITIVE_SMART
        start = len(text) - len(re.search(r"[\w']*\Z", text[-40:])[0])
        return [Suggestion(word, start, 0) for word in self._both.predict(context, count, options)]

    def learn(self, text):
        for line in text.splitlines():
            self._user.learn_tokens(["<s>", *self._engine.tokenize_text(line)[0]])


def times(predictor, path, words):
    texts = documents(path.read_text(encoding="utf-8"), lines=False, most_words=words)
    return [1000 * time for time in type_documents(predictor, texts, learning=True).seconds]


def rows(setting):
    for name, has_learned in (("a million words learned", True), ("a new user", False)):
        ours, theirs = [], []
        for path in setting.writers:
            onboard = Onboard()
            onboard.learn(setting.learned if has_learned else "")
            theirs += times(onboard, path, _WORDS_FOR_ONBOARD)
            profile = setting.new_home() / "profile" if has_learned else None
            ours += times(open_predictor("en", profile), path, _WORDS)
        means = map(statistics.fmean, (ours, theirs))
        yield Row(f"`suggest`, mean, {name}", *means, "ms", 1 / 10)
        yield Row(
            f"`suggest`, p99, {name}", percentile(ours, 99), percentile(theirs, 99), "ms", 1 / 3
        )
