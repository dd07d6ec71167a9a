"""Colours. Widgets read them from the palette, so that a change of theme reaches them all."""

from dataclasses import asdict, dataclass
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QWidget

Role = QPalette.ColorRole
_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Theme:
    """A set of colours."""

    page: str
    chrome: str
    text: str
    quiet_text: str
    ghost_text: str
    dim_text: str  # placeholders, disabled controls, and what focus mode dims
    code: str
    accent: str
    on_accent: str
    accent_wash: str
    rule: str
    outline: str  # of a control
    error: str
    found: str

    @property
    def style_sheet(self) -> str:
        is_dark = QColor(self.page).lightnessF() < 0.5
        return Template((_FOLDER / "controls.qss").read_text("utf-8")).substitute(
            asdict(self),
            icons=(_FOLDER / "icons").as_posix(),
            ink="white" if is_dark else "black",
            ink_on_accent="black" if is_dark else "white",
        )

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
            palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(self.dim_text))
        return palette


THEMES = {
    "light": Theme(
        page="#fdfcfa",
        chrome="#f3f1ec",
        text="#23211e",
        quiet_text="#66625b",
        ghost_text="#716d65",
        dim_text="#716d65",
        code="#1b6648",
        accent="#1f5fae",
        on_accent="#ffffff",
        accent_wash="#e0eaf7",
        rule="#dad6cd",
        outline="#8a857b",
        error="#b3261e",
        found="#fbe7a1",
    ),
    "dark": Theme(
        page="#1d1e21",
        chrome="#26282c",
        text="#e6e4df",
        quiet_text="#aaadb4",
        ghost_text="#8e9199",
        dim_text="#8e9199",
        code="#8fd3ae",
        accent="#8ab8f5",
        on_accent="#14161a",
        accent_wash="#2a3950",
        rule="#3b3e44",
        outline="#7d818a",
        error="#ff8f87",
        found="#5a4a14",
    ),
    "contrast": Theme(
        page="#000000",
        chrome="#000000",
        text="#ffffff",
        quiet_text="#dcdcdc",
        ghost_text="#00e5ff",
        dim_text="#a6a6a6",
        code="#7dff9b",
        accent="#ffff00",
        on_accent="#000000",
        accent_wash="#1a1a5e",
        rule="#ffffff",
        outline="#ffffff",
        error="#ff9c9c",
        found="#005a00",
    ),
}
_BY_PAGE = {theme.page: theme for theme in THEMES.values()}


def theme_of(widget: QWidget) -> Theme:
    """For the colours that a palette has no role for."""
    return _BY_PAGE.get(widget.palette().color(Role.Base).name(), THEMES["light"])


def theme_named(name: str) -> Theme:
    """Any name but a theme's follows the system."""
    is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return THEMES.get(name) or THEMES["dark" if is_dark else "light"]
