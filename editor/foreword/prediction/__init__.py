"""Word prediction, without Qt. docs/python.md describes the public part; the editor uses the rest.

Names are imported when first used (PEP 562), so that the window can show before NumPy is loaded.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from foreword.prediction.deep import setup as deep_setup
    from foreword.prediction.deep.suggestions import DeepSuggestions
    from foreword.prediction.engine import LanguageEngine
    from foreword.prediction.errors import (
        CorruptModelError,
        DeepError,
        ForeignModelError,
        MissingModelError,
        ModelError,
        NewerModelError,
        ProfileError,
        TruncatedModelError,
    )
    from foreword.prediction.keys.keyboards import neighbours
    from foreword.prediction.keys.lists import (
        continue_list,
        drop_repeated_marker,
        end_list,
        nest_item,
    )
    from foreword.prediction.keys.typing import Change, Typing
    from foreword.prediction.mixed_text import proofread_by_language
    from foreword.prediction.model.description import Description, describe_model
    from foreword.prediction.model.installed import detector_for, read_summaries
    from foreword.prediction.model.opening import (
        added_models,
        installed_models,
        installed_topics,
        open_model,
        open_topic,
        shipped_models,
    )
    from foreword.prediction.model.overlay import Overlay
    from foreword.prediction.predictor import Predictor, open_predictor
    from foreword.prediction.profile.user_profile import Profile
    from foreword.prediction.ranking.suggestion import Suggestion
    from foreword.prediction.spelling.finding import REACH, Finding
    from foreword.prediction.spelling.typical_use import TypicalUse
    from foreword.prediction.text import context_window
    from foreword.prediction.text.caret import rest_of_word, word_near
    from foreword.prediction.text.chunks import comparable, last_chunk
    from foreword.prediction.text.code import INDENTS, code_in_line
    from foreword.prediction.text.detection import UNDETERMINED, Detector
    from foreword.prediction.text.fences import FENCE_LINE, fence_after
    from foreword.prediction.text.languages import (
        Language,
        base_code,
        language_for,
        shipped_languages,
    )
    from foreword.prediction.text.markdown import Markup, MarkupSpan, markup_in_line
    from foreword.prediction.text.more_languages import language_name, more_languages
    from foreword.prediction.text.paragraphs import (
        LANGUAGE_REACH,
        LanguageRun,
        language_at,
        language_runs,
    )
    from foreword.prediction.text.passages import GAP, Passage, by_language
    from foreword.prediction.text.prose_filter import is_prose, without_lists
    from foreword.prediction.text.secrets import is_secret_name
    from foreword.prediction.text.style_names import GENERAL, STYLES

__all__ = [
    "FENCE_LINE",
    "GAP",
    "GENERAL",
    "INDENTS",
    "LANGUAGE_REACH",
    "REACH",
    "STYLES",
    "UNDETERMINED",
    "Change",
    "CorruptModelError",
    "DeepError",
    "DeepSuggestions",
    "Description",
    "Detector",
    "Finding",
    "ForeignModelError",
    "Language",
    "LanguageEngine",
    "LanguageRun",
    "Markup",
    "MarkupSpan",
    "MissingModelError",
    "ModelError",
    "NewerModelError",
    "Overlay",
    "Passage",
    "Predictor",
    "Profile",
    "ProfileError",
    "Suggestion",
    "TruncatedModelError",
    "TypicalUse",
    "Typing",
    "added_models",
    "base_code",
    "by_language",
    "code_in_line",
    "comparable",
    "context_window",
    "continue_list",
    "deep_setup",
    "describe_model",
    "detector_for",
    "drop_repeated_marker",
    "end_list",
    "fence_after",
    "installed_models",
    "installed_topics",
    "is_prose",
    "is_secret_name",
    "language_at",
    "language_for",
    "language_name",
    "language_runs",
    "last_chunk",
    "markup_in_line",
    "more_languages",
    "neighbours",
    "nest_item",
    "open_model",
    "open_predictor",
    "open_topic",
    "proofread_by_language",
    "read_summaries",
    "rest_of_word",
    "shipped_languages",
    "shipped_models",
    "without_lists",
    "word_near",
]

_MODULES = {"deep_setup": "deep.setup", "context_window": "text.context_window"}
_NAMES_BY_MODULE = {
    "deep.suggestions": "DeepSuggestions",
    "engine": "LanguageEngine",
    "errors": " ".join(name for name in __all__ if name.endswith("Error")),
    "keys.keyboards": "neighbours",
    "keys.lists": "continue_list drop_repeated_marker end_list nest_item",
    "keys.typing": "Change Typing",
    "mixed_text": "proofread_by_language",
    "model.description": "Description describe_model",
    "model.installed": "detector_for read_summaries",
    "model.opening": """added_models installed_models installed_topics open_model open_topic
        shipped_models""",
    "model.overlay": "Overlay",
    "predictor": "Predictor open_predictor",
    "profile.user_profile": "Profile",
    "ranking.suggestion": "Suggestion",
    "spelling.finding": "REACH Finding",
    "spelling.typical_use": "TypicalUse",
    "text.fences": "FENCE_LINE fence_after",
    "text.code": "INDENTS code_in_line",
    "text.markdown": "Markup MarkupSpan markup_in_line",
    "text.caret": "rest_of_word word_near",
    "text.chunks": "comparable last_chunk",
    "text.languages": "Language base_code language_for shipped_languages",
    "text.detection": "UNDETERMINED Detector",
    "text.more_languages": "language_name more_languages",
    "text.paragraphs": "LANGUAGE_REACH LanguageRun language_at language_runs",
    "text.passages": "GAP Passage by_language",
    "text.prose_filter": "is_prose without_lists",
    "text.secrets": "is_secret_name",
    "text.style_names": "GENERAL STYLES",
}
_HOMES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names.split()}

if not TYPE_CHECKING:  # Or mypy would take any misspelt name for one of these.

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = import_module(f"{__name__}.{_MODULES.get(name) or _HOMES[name]}")
        globals()[name] = found = module if name in _MODULES else getattr(module, name)
        return found
