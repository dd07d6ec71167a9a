"""A suggestion's context menu."""

from functools import partial
from operator import methodcaller

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from foreword.ui.services.predictor_service import PredictorService
from foreword.ui.suggestions.suggestion_bar import Offer
from foreword.ui.widgets.parts import without_mnemonic

_CHANGES = {
    "Add “{}” to My Words": "add_word",
    "Forget “{}”": "forget",
    "Never Suggest “{}”": "never_suggest",
}


def show_word_menu(parent: QWidget, service: PredictorService, offer: Offer, where: QPoint) -> None:
    if offer.kind == "snippet":
        return
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for word in dict.fromkeys(word.rstrip(",.!?") for word in offer.text.split()):
        menu.addSeparator()
        for label, method in _CHANGES.items():
            menu.addAction(
                label.format(without_mnemonic(word)),
                partial(service.change, methodcaller(method, word)),
            )
    menu.popup(where)
