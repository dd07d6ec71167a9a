"""The `foreword` command: builds the parts and connects them."""

import argparse
import os
import sys
from pathlib import Path
from typing import NoReturn


class _Parser(argparse.ArgumentParser):
    """A parser whose errors show where there is no standard error, as on Windows."""

    def error(self, message: str) -> NoReturn:
        if sys.stderr is None:
            from foreword.system.start_failure import report_without_qt

            report_without_qt(f"{self.format_usage()}{message}")
            sys.exit(2)
        super().error(message)


def main(argv: list[str] | None = None) -> int:
    parser = _Parser(prog="foreword", description="Write with word suggestions.")
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    parser.add_argument("--model", default="en", help="a language code or a model file")
    parser.add_argument(
        "--install-desktop-entry", action="store_true", help="add Foreword to the Linux menu"
    )
    arguments = parser.parse_args(argv)
    if arguments.install_desktop_entry:
        from foreword.system.desktop_entry import install

        print(f"Wrote {install()}")
        return 0

    # Nothing here multiplies matrices large enough to need NumPy's threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from foreword.ui.window.single_instance import ACTIVATION_TOKEN, NoAnswerError
        from foreword.ui.window.startup import start_qt
    except ImportError as error:
        from foreword.system.libraries import why_no_window
        from foreword.system.start_failure import report_without_qt

        report_without_qt(why_no_window(str(error)))
        return 1

    token = os.environ.get(ACTIVATION_TOKEN, "")  # Qt takes it out of the environment.
    start_qt()
    try:
        return _run([path.absolute() for path in arguments.files], arguments.model, token)
    except Exception as error:
        from foreword.ui.widgets.questions import show_error

        if not isinstance(error, NoAnswerError):
            sys.excepthook(type(error), error, error.__traceback__)
        show_error(None, f"Foreword cannot start. {error}")
        return 1


def _run(files: list[Path], model: str, token: str) -> int:
    from PySide6.QtWidgets import QApplication

    from foreword.ui.window.single_instance import SingleInstance

    instance = SingleInstance()
    if not instance.claim() and instance.hand_over(files, token):
        return 0
    # A second start does without these.
    from foreword.ui.window.main_window import Window
    from foreword.ui.window.shutdown import EndSignals

    try:
        window = Window()
        instance.asked_to_open.connect(window.present)
        EndSignals(window).received.connect(window.leave)
        window.show()
        window.start(files, model)
        return QApplication.exec()
    finally:
        instance.release()
