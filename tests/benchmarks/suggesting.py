"""One call of `suggest`, against Onboard's engine. Both learn as the same typist goes."""

import json
import re
import statistics
import subprocess
from pathlib import Path

from setting import MissingError, Row, percentile

from foreword.prediction import Suggestion, open_predictor
from foreword_builder.evaluation.typist import TYPISTS, documents, type_documents

_WORDS = 10_000
_WORDS_FOR_ONBOARD = 1500


class Onboard:
    """Its times are taken inside its own process, so that they are without the pipe."""

    def __init__(self, model):
        self.model, self.seconds = model, []  # The typist asks the model for the keyboard.
        command = ["/usr/bin/python3", Path(__file__).with_name("onboard.py")]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def suggest(self, text, count):
        words, seconds = self._ask("suggest", text[-200:], count)
        self.seconds.append(seconds)
        start = len(text) - len(re.search(r"[\w']*\Z", text[-40:])[0])
        return [Suggestion(word, start, 0) for word in words]

    def learn(self, text):
        self._ask("learn", text)

    def close(self):
        self._process.communicate()

    def _ask(self, *question):
        print(json.dumps(question), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())


def _type(predictor, path, words, typist):
    texts = documents(path.read_text(encoding="utf-8"), lines=False, most_words=words)
    return type_documents(predictor, texts, learning=True, typist=TYPISTS[typist]).seconds


def rows(setting):
    if not Path("/usr/share/onboard/models").exists():
        raise MissingError("Debian's onboard and onboard-data")
    for name, has_learned, typist in (
        ("a million words learned", True, "ideal"),
        ("a new user", False, "ideal"),
        ("a new, unsteady typist", False, "unsteady"),
    ):
        ours, theirs = [], []
        for path in setting.writers:
            profile = setting.new_home() / "profile" if has_learned else None
            predictor = open_predictor("en", profile)
            onboard = Onboard(predictor.model)
            onboard.learn(setting.learned if has_learned else "")
            _type(onboard, path, _WORDS_FOR_ONBOARD, typist)
            onboard.close()
            theirs += (1000 * time for time in onboard.seconds)
            ours += (1000 * time for time in _type(predictor, path, _WORDS, typist))
        limits = (0.1, 0.25) if typist == "ideal" else (None, None)
        means = map(statistics.fmean, (ours, theirs))
        yield Row(f"`suggest`, mean, {name}", *means, "ms", limits[0])
        slowest = (percentile(times, 99) for times in (ours, theirs))
        yield Row(f"`suggest`, p99, {name}", *slowest, "ms", limits[1])
