"""Chooses the speech engine's voice by the language of the text."""

import re
from typing import Any


class Voices:
    """The voices of a pyttsx3 engine. The user's own stays wherever it speaks the language."""

    def __init__(self, engine: Any) -> None:
        self._engine = engine
        self._usual = self._current = engine.getProperty("voice")
        self._by_language: dict[str, str] = {}
        try:
            voices = engine.getProperty("voices")
        except ValueError:  # Windows' driver cannot list a voice that has several languages.
            voices = []
        ranked = []
        for voice in voices:
            for tag in voice.languages:
                language, *region = re.split("[-_]", str(tag).lower())
                is_abroad = region not in ([], [language])  # `fr-BE`, but not `fr-FR`
                ranked.append((voice.id != self._usual, is_abroad, language, voice.id))
        for _, _, language, voice in sorted(ranked, key=lambda rank: rank[:2]):
            self._by_language.setdefault(language, voice)

    def choose(self, language: str) -> None:
        """The usual voice, if none speaks it."""
        voice = self._by_language.get(language, self._usual)
        if voice != self._current:
            self._engine.setProperty("voice", voice)
            self._current = voice
