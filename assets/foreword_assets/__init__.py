"""The shipped models, their recipes and the word filters."""

from pathlib import Path

FOLDER = Path(__file__).parent
