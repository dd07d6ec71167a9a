"""The `foreword` command: hands its request to the running editor, or becomes that editor."""

import argparse
import os
import sys
from pathlib import Path
from typing import NoReturn

from foreword.system.hand_over import (
    ACTIVATION_TOKEN,
    COMPOSE,
    NO_WINDOW,
    OPEN,
    WAIT,
    HandOverError,
    Request,
    hand_over,
    start_and_hand_over,
)

_OPTIONS = {
    COMPOSE: "show a small window for text that goes to another program",
    WAIT: "return when the files' tabs are closed, as $EDITOR must",
    NO_WINDOW: argparse.SUPPRESS,  # For the editor that --wait starts.
}


class _Parser(argparse.ArgumentParser):
    """A parser whose errors show where there is no standard error, as on Windows."""

    def error(self, message: str) -> NoReturn:
        if sys.stderr is None:
            sys.exit(_fail(f"{self.format_usage()}{message}", status=2))
        super().error(message)


def main(argv: list[str] | None = None) -> int:
    arguments = _parse(argv)
    if arguments.install_desktop_entry:
        from foreword.system.desktop_entry import install

        print(f"Wrote {install()}")
        return 0

    files = tuple(path.absolute() for path in arguments.files)
    request = Request(arguments.option, files, os.environ.get(ACTIVATION_TOKEN, ""))
    try:
        if (status := hand_over(request)) is not None:
            return status
        if request.option == WAIT:
            return start_and_hand_over(request, arguments.model)
    except HandOverError as error:
        return _fail(str(error))
    return _start(request, arguments.model)


def _parse(argv: list[str] | None) -> argparse.Namespace:
    parser = _Parser(prog="foreword", description="Write with word suggestions.")
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    parser.add_argument("--model", default="en", help="a language code or a model file")
    options = parser.add_mutually_exclusive_group()
    for name, purpose in _OPTIONS.items():
        options.add_argument(
            name, dest="option", action="store_const", const=name, default=OPEN, help=purpose
        )
    parser.add_argument(
        "--install-desktop-entry", action="store_true", help="add Foreword to the Linux menu"
    )
    arguments = parser.parse_args(argv)
    if arguments.option == WAIT and not arguments.files:
        parser.error(f"{WAIT} needs a file")
    if arguments.option == COMPOSE and arguments.files:
        parser.error(f"{COMPOSE} takes no file")
    return arguments


def _fail(message: str, status: int = 1) -> int:
    from foreword.system.start_failure import report_without_qt

    report_without_qt(message)
    return status


def _start(request: Request, model: str) -> int:
    # Nothing here multiplies matrices large enough to need NumPy's threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from foreword.ui.window.startup import start_qt
    except ImportError as error:
        from foreword.system.libraries import why_no_window

        return _fail(why_no_window(str(error)))

    start_qt()
    try:
        return _run(request, model)
    except Exception as error:
        from foreword.ui.widgets.questions import show_error

        if not isinstance(error, HandOverError):
            sys.excepthook(type(error), error, error.__traceback__)
        show_error(None, f"Foreword cannot start. {error}")
        return 1


def _run(request: Request, model: str) -> int:
    from PySide6.QtWidgets import QApplication

    from foreword.ui.window.editor import Editor
    from foreword.ui.window.shutdown import EndSignals
    from foreword.ui.window.single_instance import SingleInstance

    instance = SingleInstance()
    if (status := instance.claim_or_hand_over(request)) is not None:
        return status
    try:
        editor = Editor(model)
        instance.called.connect(editor.serve)
        editor.ending.connect(instance.stop_listening)
        editor.ending.connect(QApplication.exit)  # This also ends any open dialog.
        EndSignals(editor).received.connect(editor.leave)
        editor.serve(request)
        status = QApplication.exec()
        editor.end()  # The system can end the loop too, as at a logout.
        return status
    finally:
        instance.release()
