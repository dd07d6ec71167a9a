"""Contrast, by WCAG's formula, of the pixels that are really drawn."""

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollBar,
    QSpinBox,
)

from foreword.ui.widgets.parts import column
from foreword.ui.widgets.theme import THEMES


def contrast(*colours):
    def luminance(colour):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    levels = [luminance(colour) + 0.05 for colour in colours]
    return max(levels) / min(levels)


def drawn_contrast(widget, area):
    """Between the lightest and the darkest pixel there."""
    area = QRect(widget.mapTo(widget.window(), area.topLeft()), area.size())
    image = widget.window().grab(area).toImage()
    pixels = {image.pixel(x, y) for x in range(image.width()) for y in range(image.height())}
    return contrast(*map(QColor, pixels))


def inside(widget):
    return widget.rect().adjusted(4, 4, -4, -4)


@pytest.fixture(params=THEMES)
def themed(writer, request):
    writer.set(theme=request.param)
    return writer


def test_every_control_stands_out(themed):
    box, ticked, spin, combo = QCheckBox(), QCheckBox(checked=True), QSpinBox(value=5), QComboBox()
    field, bar = QLineEdit(placeholderText="HHH"), QScrollBar(minimumHeight=120)
    button, disabled = QPushButton("HHH"), QPushButton("HHH", enabled=False)
    dialog = QDialog(themed.window)
    dialog.setLayout(column(QLineEdit(), box, ticked, spin, combo, field, bar, button, disabled))
    dialog.show()
    QApplication.processEvents()
    half = spin.height() // 2
    places = {
        "unticked box": (box, box.rect()),
        "tick": (ticked, QRect(5, ticked.height() // 2 - 4, 9, 9)),
        "up arrow": (spin, QRect(spin.width() - 20, 3, 16, half - 3)),
        "down arrow": (spin, QRect(spin.width() - 20, half, 16, half - 3)),
        "list arrow": (combo, QRect(combo.width() - 20, 4, 16, combo.height() - 8)),
        "placeholder": (field, inside(field)),
        "scroll thumb": (bar, QRect(bar.width() // 2, 0, 1, bar.height())),
        "disabled label": (disabled, inside(disabled)),
    }
    for each in (spin, combo, field, button):
        places[f"outline of {type(each).__name__}"] = each, QRect(-2, each.height() // 2, 4, 1)
    assert [name for name, place in places.items() if drawn_contrast(*place) < 3] == []
    enabled = drawn_contrast(button, inside(button))
    assert drawn_contrast(disabled, inside(disabled)) < enabled / 1.5
    assert drawn_contrast(field, inside(field)) < enabled / 1.5


def test_a_menu_shows_its_unticked_box_and_its_chosen_item(themed):
    menu = QMenu(themed.window)
    item = menu.addAction(" ")
    item.setCheckable(True)
    menu.show()
    area = menu.actionGeometry(item)
    assert drawn_contrast(menu, area) >= 3
    menu.setActiveAction(item)
    assert drawn_contrast(menu, QRect(area.right() - 4, area.top() - 2, 1, 6)) >= 3
    menu.close()


def test_markdown_is_readable_on_the_page_and_under_a_mark(themed):
    theme, view = THEMES[themed.window.area.settings.theme], themed.view
    view.replace_selection("teh ")
    themed.marked("misspelt")
    inks = theme.quiet_text, theme.accent, theme.code
    assert all(contrast(QColor(ink), QColor(theme.page)) >= 4.5 for ink in (*inks, theme.dim_text))
    [mark] = view.extraSelections()
    wash, page = mark.format.background().color(), QColor(theme.page)
    share = wash.alphaF()
    blended = (
        share * a + (1 - share) * b
        for a, b in zip(wash.getRgbF()[:3], page.getRgbF()[:3], strict=True)
    )
    ground = QColor.fromRgbF(*blended)
    assert all(contrast(QColor(ink), ground) >= 4.5 for ink in inks)
