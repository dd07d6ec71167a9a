"""One language's model joined to the user's profile: all that its documents share."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np

from foreword.prediction.adaptation.lexicon import UserLexicon
from foreword.prediction.adaptation.styles import StyleClassifier
from foreword.prediction.learning import Learner
from foreword.prediction.model.installed import detector_for, read_summaries, summary_of
from foreword.prediction.model.ngram_model import Model
from foreword.prediction.model.opening import installed_models
from foreword.prediction.model.overlay import Overlay
from foreword.prediction.profile.user_ngrams import TokenPassage
from foreword.prediction.profile.user_profile import Profile
from foreword.prediction.ranking.candidates import ModelWords
from foreword.prediction.ranking.offer_filter import OfferFilter
from foreword.prediction.spelling.confusions import Confusions
from foreword.prediction.spelling.correction import Corrector
from foreword.prediction.spelling.proofreader import Proofreader
from foreword.prediction.spelling.rivals import RivalSearch
from foreword.prediction.spelling.varieties import Votes
from foreword.prediction.spelling.verdicts import Writer
from foreword.prediction.text.detection import Detector
from foreword.prediction.text.languages import base_code
from foreword.prediction.text.passages import Passage
from foreword.prediction.text.tokens import is_word
from foreword.prediction.text.word_filter import WordFilter
from foreword.prediction.tuning import Tuning

_VOTING_WORDS = 3000


class LanguageEngine:
    """A model, the indexes that are made from it, and its view of the profile.

    Any thread may use it. Its two views are immutable, and the first to find one outdated
    replaces it.
    """

    def __init__(self, model: Model, profile: Profile, tuning: Tuning | None = None) -> None:
        self.model, self.profile = model, profile
        self.tuning = tuning = tuning or Tuning()
        self.language = base_code(model.language)
        self.corrector = Corrector(model, tuning)
        self._rivals = RivalSearch(model, self.corrector)
        self.styles = StyleClassifier(model, tuning.style_evidence)
        self.words = ModelWords(model, tuning)
        self._word_filter = WordFilter(model.tokenizer)
        self.varieties = self.words.varieties
        self._topics: tuple[Overlay, ...] = ()
        self._user: UserLexicon | None = None
        self._votes: Votes = {}  # of its words, for a variety
        self._offer_filter: OfferFilter | None = None

    @cached_property
    def detector(self) -> Detector:
        """Of this model's language and the installed ones."""
        installed = read_summaries(installed_models().values())
        return detector_for(frozenset({summary_of(self.model), *installed}))

    @property
    def topics(self) -> tuple[Overlay, ...]:
        return self._topics

    @topics.setter
    def topics(self, topics: Iterable[Overlay]) -> None:
        """Those in other languages are left out. One thread at a time may set them."""
        own = tuple(topic for topic in topics if base_code(topic.language) == self.language)
        if own != self._topics:
            # Made before it is shown, or the next key would wait for it.
            self._user, self._topics, self._offer_filter = self._lexicon_with(own), own, None

    def user_lexicon(self) -> UserLexicon:
        user = self._user
        ngrams, added = self.profile.ngrams(self.language), self.profile.dictionary.added
        if not (user and user.ngrams is ngrams and (user.added is added or user.added == added)):
            user = self._user = self._lexicon_with(self._topics)
        return user

    def variety_of(self, text: str, end: int, locale: str) -> str | None:
        self.user_lexicon()
        return self.varieties.infer(text, end, self._votes, locale)

    def offer_filter(self) -> OfferFilter:
        current = self._offer_filter
        if not (current and current.is_current(self.profile)):
            current = OfferFilter(
                self.model, self._topics, self.corrector, self._word_filter, self.profile
            )
            self._offer_filter = current
        return current

    def new_proofreader(self) -> Proofreader:
        model, corrector, tuning = self.model, self.corrector, self.tuning.proofreading
        confusions = Confusions(model, corrector, self._rivals, self.varieties, tuning)
        return Proofreader(model, corrector, confusions, self.tuning)

    def writer(self, spell: Callable[[str, int], str], text: str, topic: str | None) -> Writer:
        """Without a declared `topic`, the terms of any that is evident in `text` count."""
        user, added = self.user_lexicon(), self.profile.dictionary.added_in_lower_case
        if topic is None and user.classifier and user.classifier.topics:
            topics = user.classifier.evident_in(user.ids_in(text))
        else:
            topics = [one for one in self._topics if one.name == topic]
        overlays = [*self.model.overlays, *topics]
        may_offer = self.offer_filter().may_correct_to
        return Writer(user.ngrams, added, user.own.forms, overlays, may_offer, spell)

    def words_in(self, passage: Passage) -> list[str]:
        """Those that learning it would store."""
        return [
            token for line in self._read([passage])[0].lines for token in line if is_word(token)
        ]

    def learn(self, passages: Iterable[Passage], *, imported: bool = False) -> None:
        self.profile.learn(self.language, self._read(passages), imported=imported)

    def prepare_corrections(self) -> None:
        """Builds the indexes that the first correction would."""
        list(self.corrector.corrections("teh", self.model.frequencies))

    def _lexicon_with(self, topics: Sequence[Overlay]) -> UserLexicon:
        ngrams, added = self.profile.ngrams(self.language), self.profile.dictionary.added
        used = [(ngrams.words, ngrams.uses), *((o.words, o.counts) for o in self.model.overlays)]
        most = _VOTING_WORDS * bool(self.varieties.codes)
        self._votes = self.varieties.votes(
            words[word] for words, uses in used for word in np.argsort(-uses)[:most].tolist()
        )
        return UserLexicon(self.model, ngrams, added, topics, self.tuning.overlays, self._user)

    def _read(self, passages: Iterable[Passage]) -> list[TokenPassage]:
        return list(
            map(Learner(self.model, self.corrector, self.profile.dictionary).read, passages)
        )
