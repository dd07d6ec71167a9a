"""The shortcuts sheet and the About box."""

from importlib.metadata import version
from typing import Any

from PySide6.QtWidgets import QDialog, QLabel, QPlainTextEdit, QWidget

from foreword.ui.dialogs.shortcuts_page import ShortcutList
from foreword.ui.editing.keymap import Keymap
from foreword.ui.widgets.fitting import resize_within_screen
from foreword.ui.widgets.parts import close_button, column, plain_label, row


def shortcuts_sheet(parent: QWidget, keymap: Keymap) -> QDialog:
    sheet = QDialog(parent)
    sheet.setWindowTitle("Keyboard Shortcuts")
    sheet.setLayout(
        column(
            ShortcutList(keymap), plain_label("Change them in Preferences."), close_button(sheet)
        )
    )
    resize_within_screen(sheet, 520, 600)
    return sheet


def about_box(parent: QWidget, header: dict[str, Any] | None) -> QDialog:
    box = QDialog(parent)
    box.setWindowTitle("About Foreword")
    icon = QLabel()
    icon.setPixmap(parent.windowIcon().pixmap(64))
    icon.setFixedWidth(72)
    about = plain_label(
        f"Foreword {version('foreword')}\nOffers the word you are about to type. Nothing that you "
        "write leaves this computer.\nIt is under the MIT licence, and Qt under the LGPL."
    )
    credits_text = QPlainTextEdit(
        _credits(header) if header else "No model is open.", readOnly=True, tabChangesFocus=True
    )
    credits_text.setAccessibleName("The model's credits")
    box.setLayout(column(row(icon, about), credits_text, close_button(box)))
    resize_within_screen(box, 560, 460)
    return box


def _credits(header: dict[str, Any]) -> str:
    entries = (
        "\n".join(filter(None, [source.get("credit", source["name"]), source.get("terms")]))
        for source in header["sources"] + header["dictionaries"] + header["frequency_lists"]
    )
    licence = f" is under {header['licence']}, and" if header["licence"] else ""
    return "\n\n".join([f"The model{licence} was built from:", *dict.fromkeys(entries)])
