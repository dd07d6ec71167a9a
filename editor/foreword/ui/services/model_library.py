"""The opened models and the profile, as the background thread keeps them. No Qt."""

# Or `Snapshot` would look its annotations up, and so import NumPy before the window shows.
from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from foreword import prediction
from foreword.storage.files import stamp
from foreword.storage.folders import profile_folder


class Snapshot(NamedTuple):
    """The library at one moment, for the typing thread."""

    profile: prediction.Profile | None = None
    models: Mapping[str, Path] = {}  # by language
    names: Mapping[str, str] = {}  # of those languages, each in itself
    detector: prediction.Detector | None = None
    broken: frozenset[str] = frozenset()  # the languages whose models would not open
    engines: Mapping[str, prediction.LanguageEngine] = {}  # those opened
    usual_language: str = "en"  # of a document that does not show its own
    erasure: str = ""
    outside_erasures: int = 0
    problems: tuple[str, ...] = ()  # since the last snapshot


class ModelLibrary:
    """The model of each language, opened when first wanted. One thread owns it."""

    def __init__(self) -> None:
        self.profile = prediction.Profile(profile_folder())
        self.models: dict[str, Path] = {}
        self._names: dict[str, str] = {}
        self._detector: prediction.Detector | None = None
        self._usual_language = "en"
        self._chosen: dict[str, Path] = {}
        self._given: dict[str, Path] = {}
        self._engines: dict[str, prediction.LanguageEngine] = {}
        self._tried: dict[str, object] = {}  # each language's file, as it was when last tried
        self._topics: dict[tuple[Path, object], prediction.Overlay | None] = {}  # by file, likewise
        self._problems: list[str] = []

    def start(self, name: str | Path, chosen: Mapping[str, str]) -> None:
        """With a language code or a model file."""
        language = str(name)
        if language not in prediction.installed_models():
            if not (engine := self._open(Path(name), "Suggestions are off")):
                return
            language = engine.language
            self._given, self._engines[language] = {language: Path(name)}, engine
            self._tried[language] = Path(name), stamp(Path(name))
        self._usual_language = language
        self.choose(chosen)
        self.engine(language)

    def choose(self, chosen: Mapping[str, str]) -> None:
        self._chosen = {language: Path(name) for language, name in chosen.items()}
        self.refresh()

    def refresh(self) -> None:
        """Takes up rebuilt models, and what another process has changed in the profile."""
        chosen = {language: path for language, path in self._chosen.items() if stamp(path)}
        installed = prediction.installed_models()
        self.models = installed | chosen | self._given
        # A model from a few texts tells its language less well than the one that it stands in for.
        summaries = prediction.read_summaries([*installed.values(), *self.models.values()])
        self._detector = prediction.detector_for(frozenset(summaries))
        names = {summary.language: summary.name for summary in summaries}
        self._names = {
            code: names.get(code) or prediction.language_name(code) for code in self.models
        }
        self.profile.sync()
        files = ((path, stamp(path)) for path in prediction.installed_topics().values())
        self._topics = {
            file: self._topics[file] if file in self._topics else self._open_topic(file[0])
            for file in files
        }
        for language in list(self._tried):
            if language in self.models:
                self.engine(language)
            else:
                del self._tried[language]
                self._engines.pop(language, None)

    def engine(self, language: str) -> prediction.LanguageEngine | None:
        path = self.models.get(language)
        if path and self._tried.get(language) != (state := (path, stamp(path))):
            self._tried[language] = state
            if opened := self._open_or_fall_back(language, path):
                self._engines[language] = opened
        if engine := self._engines.get(language):
            engine.topics = tuple(filter(None, self._topics.values()))
        return engine

    def by_language(
        self, passage: prediction.Passage, usual: str
    ) -> list[tuple[str, prediction.Passage]]:
        detector = self._detector
        return list(prediction.by_language(detector, passage, usual)) if detector else []

    def learn(
        self, passages: Iterable[tuple[str, prediction.Passage]], *, imported: bool = False
    ) -> None:
        """Each passage comes with its language. One without a model is not learned."""
        for language, own in _grouped(passages).items():
            if engine := self.engine(language):
                engine.learn(own, imported=imported)

    def remember(self, passages: Iterable[tuple[str, prediction.Passage]]) -> None:
        """As recent text, for deep suggestions."""
        for language, own in _grouped(passages).items():
            if language in self.models:
                self.profile.remember(language, "".join(passage.text for passage in own))

    def report(self, problem: str) -> None:
        self._problems.append(problem)

    def snapshot(self) -> Snapshot:
        profile = self.profile
        problems = (*self._problems, *profile.problems)
        self._problems, profile.problems = [], []
        for engine in self._engines.values():
            engine.user_lexicon()  # Or the next key would wait for it.
        return Snapshot(
            profile,
            self.models,
            self._names,
            self._detector,
            frozenset(self._tried.keys() - self._engines.keys()),
            dict(self._engines),
            self._usual_language,
            profile.dictionary.erasure,
            profile.outside_erasures,
            problems,
        )

    def _open_or_fall_back(self, language: str, path: Path) -> prediction.LanguageEngine | None:
        if language in self._engines:
            return self._open(path, "The old model stays in use")
        usual = prediction.installed_models().get(language, path)
        own = self._open(path, "The built-in model stands in") if usual != path else None
        return own or self._open(usual, "Suggestions are off")

    def _open_topic(self, path: Path) -> prediction.Overlay | None:
        try:
            return prediction.open_topic(path)
        except prediction.ModelError as error:
            self.report(f"The topic {path.stem} is not used. {error}.")
            return None

    def _open(self, path: Path, outcome: str) -> prediction.LanguageEngine | None:
        try:
            engine = prediction.LanguageEngine(prediction.open_model(path), self.profile)
        except prediction.ModelError as error:
            self.report(f"{outcome}. {error}.")
            return None
        prediction.Predictor(engine).suggest("a")  # Unpacks the word lists.
        return engine


def _grouped(
    passages: Iterable[tuple[str, prediction.Passage]],
) -> dict[str, list[prediction.Passage]]:
    by_language: dict[str, list[prediction.Passage]] = {}
    for language, passage in passages:
        by_language.setdefault(language, []).append(passage)
    return by_language
