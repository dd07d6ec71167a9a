"""One document's predictors."""

from collections.abc import Mapping

from PySide6.QtCore import QLocale

from foreword import prediction
from foreword.ui.services.predictor_service import PredictorService
from foreword.ui.workspace.document import Document


class Predictors:
    """A document's predictor for each language whose model is open."""

    def __init__(self, document: Document, service: PredictorService) -> None:
        self.document, self.service = document, service
        self.varieties: Mapping[str, str] = {}  # by language, those that the user has set
        self._made: dict[str, prediction.Predictor] = {}

    @property
    def current(self) -> prediction.Predictor | None:
        return self.of(self.document.language)

    def of(self, language: str) -> prediction.Predictor | None:
        """None while that model is not open. Asking has it opened."""
        if not (engine := self.service.engine(language)):
            return None
        predictor = self._made.get(language)
        if not predictor or predictor.engine is not engine:
            predictor = self._made[language] = prediction.Predictor(engine)
            predictor.locale = QLocale.system().name()
        variety = self.varieties.get(language)
        predictor.variety = (
            variety if variety in engine.model.tokenizer.language.varieties else None
        )
        topic = self.document.topic
        # One that has been deleted or renamed, or is in another language, is left to inference.
        predictor.topic = (
            topic if not topic or any(t.name == topic for t in engine.topics) else None
        )
        predictor.deep = self.service.deep_control.of(engine)
        return predictor

    def opened(self) -> dict[str, prediction.Predictor]:
        engines = self.service.state.engines
        self._made = {code: made for code in engines if (made := self.of(code))}
        return dict(self._made)
