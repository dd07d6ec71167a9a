"""Colours. Widgets read them from the palette, so that a change of theme reaches them all."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette

Role = QPalette.ColorRole


@dataclass(frozen=True)
class Theme:
    """A set of colours."""

    page: str
    chrome: str
    text: str
    quiet_text: str
    ghost_text: str
    accent: str
    on_accent: str
    accent_wash: str
    rule: str
    error: str
    found: str
    style_sheet: str = ""

    def palette(self) -> QPalette:
        palette = QPalette(QColor(self.chrome), QColor(self.chrome))
        for colour, roles in (
            (self.text, (Role.Text, Role.WindowText, Role.ButtonText, Role.ToolTipText)),
            (self.page, (Role.Base, Role.ToolTipBase)),
            (self.quiet_text, (Role.PlaceholderText,)),
            (self.accent, (Role.Highlight, Role.Accent, Role.Link)),
            (self.on_accent, (Role.HighlightedText,)),
            (self.accent_wash, (Role.AlternateBase,)),
            (self.rule, (Role.Mid,)),
            (self.error, (Role.BrightText,)),
            (self.found, (Role.LinkVisited,)),
        ):
            for role in roles:
                palette.setColor(role, QColor(colour))
        for role in (Role.Text, Role.WindowText, Role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(self.ghost_text))
        return palette


# The style draws outlines in shades of the background, which do not show on black.
_OUTLINES = """
QLineEdit, QPushButton, QComboBox, QSpinBox, QListView, QTreeView, QMenu, QTabBar::tab,
QDialog QPlainTextEdit, QCheckBox::indicator { border: 1px solid white; padding: 4px }
QCheckBox::indicator:checked, QMenu::item:selected, QTabBar::tab:selected
{ background: yellow; color: black }
QLineEdit:focus, QPushButton:focus, QComboBox:focus, QSpinBox:focus { border: 2px solid yellow }
QScrollBar::handle { background: white }
"""

THEMES = {
    "light": Theme(
        "#fdfcfa",
        "#f3f1ec",
        "#23211e",
        "#66625b",
        "#716d65",
        "#1f5fae",
        "#ffffff",
        "#e0eaf7",
        "#dad6cd",
        "#b3261e",
        "#fbe7a1",
    ),
    "dark": Theme(
        "#1d1e21",
        "#26282c",
        "#e6e4df",
        "#a3a6ad",
        "#8e9199",
        "#8ab8f5",
        "#14161a",
        "#2a3950",
        "#3b3e44",
        "#ff8f87",
        "#5a4a14",
    ),
    "contrast": Theme(
        "#000000",
        "#000000",
        "#ffffff",
        "#ffffff",
        "#00e5ff",
        "#ffff00",
        "#000000",
        "#1a1a5e",
        "#ffffff",
        "#ff9c9c",
        "#005a00",
        _OUTLINES,
    ),
}


def theme_named(name: str) -> Theme:
    """Any name but a theme's follows the system."""
    is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return THEMES.get(name) or THEMES["dark" if is_dark else "light"]
