"""The window and its parts."""

import builtins

import PySide6  # noqa: F401

# PySide replaces `import` with one that reads and keeps the source of every later module, for its
# `__feature__` switch. That costs a tenth of the start, and 14 MB.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
