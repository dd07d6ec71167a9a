"""Turns a model of an earlier format into one of today's, in memory. Its file stays as it is."""

import tomllib
from pathlib import Path
from typing import Any

from foreword.prediction.model.model_file import Columns
from foreword.prediction.text.languages import base_code, language_for


def from_version_1(header: dict[str, Any], columns: Columns) -> tuple[dict[str, Any], Columns]:
    header = dict(header)
    salutations = {name: header.pop(name) for name in ("greetings", "sign_offs")}
    return header | {"rules": _rules(header["language"]) | salutations}, columns


def _rules(code: str) -> dict[str, Any]:
    """Today's, but for those that its tables depend on."""
    then = tomllib.loads(Path(__file__).with_name("version_1.toml").read_text(encoding="utf-8"))
    rules = language_for(code).to_stored()
    for part in (then["other"], then.get(base_code(code), {})):
        rules |= part | {"sounds": rules["sounds"] | part.get("sounds", {})}
    return rules
