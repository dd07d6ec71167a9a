"""Fills the status bar's language button: the languages, and the varieties of the one in use."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QActionGroup

from foreword import prediction
from foreword.ui.widgets.parts import without_mnemonic
from foreword.ui.window.editor_area import EditorArea
from foreword.ui.window.status_bar import AUTOMATIC, ChoiceButton


class LanguageMenu(QObject):
    """The source of what the language button shows and offers."""

    varieties_chosen = Signal(object)  # the whole setting

    def __init__(self, button: ChoiceButton, area: EditorArea) -> None:
        super().__init__(button)
        self._button, self._area = button, area
        self._varieties = QActionGroup(self)
        self._shown: tuple[object, ...] = ()

    def update(self) -> None:
        area, document = self._area, self._area.tabs.current
        names, language = area.service.state.names, document.paragraph_language
        predictor = area.controller.predictor if language in names else None
        varieties = predictor.model.tokenizer.language.varieties if predictor else {}
        labels = {code: variety.name for code, variety in varieties.items()}
        in_use = predictor.variety_in_use if predictor else None
        chosen = predictor.variety if predictor else None
        if (shown := (names, language, labels, in_use, chosen)) != self._shown:
            self._shown = shown
            self._button.offer({AUTOMATIC: "Automatic", **names})
            self._offer_varieties(language, labels, in_use, chosen)
        self._button.show_value(
            document.declared_language, names.get(language) or _lacking(language)
        )

    def _offer_varieties(
        self, language: str, labels: Mapping[str, str], in_use: str | None, chosen: str | None
    ) -> None:
        menu = self._button.choices
        for action in self._varieties.actions():
            menu.removeAction(action)
            self._varieties.removeAction(action)
            action.deleteLater()
        if not labels:
            return
        self._varieties.addAction("").setSeparator(True)
        inferred = f" ({labels[in_use]})" if in_use and not chosen else ""
        for code, label in {AUTOMATIC: f"Automatic spelling{inferred}", **labels}.items():
            action = self._varieties.addAction(without_mnemonic(label))
            action.setCheckable(True)
            action.setChecked(code == (chosen or AUTOMATIC))
            action.triggered.connect(partial(self._choose, language, code))
        menu.addActions(self._varieties.actions())

    def _choose(self, language: str, variety: str) -> None:
        varieties = {**self._area.settings.varieties, language: variety}
        self.varieties_chosen.emit({code: its for code, its in varieties.items() if its})


def _lacking(language: str) -> str:
    is_known = language != prediction.UNDETERMINED
    return f"{prediction.language_name(language) if is_known else 'Other language'} (no model)"
