"""A suggestion's context menu."""

from functools import partial
from operator import methodcaller

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from foreword.ui.services.predictor_service import PredictorService
from foreword.ui.suggestions.suggestion_bar import Offer
from foreword.ui.widgets.parts import without_mnemonic


def show_word_menu(parent: QWidget, service: PredictorService, offer: Offer, where: QPoint) -> None:
    if offer.kind == "snippet":
        return
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for word in dict.fromkeys(word.rstrip(",.!?") for word in offer.text.split()):
        menu.addSeparator()
        shown = without_mnemonic(word)
        add, ban = (methodcaller(name, word) for name in ("add_word", "never_suggest"))
        menu.addAction(f"Add “{shown}” to My Words", partial(service.change, add))
        menu.addAction(f"Forget “{shown}”", partial(service.forget, [word]))
        menu.addAction(f"Never Suggest “{shown}”", partial(service.change, ban))
    menu.popup(where)
