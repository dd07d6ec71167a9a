"""The `foreword` command: builds the parts and connects them."""

import argparse
import os
import sys
from pathlib import Path


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="foreword", description="Write with word suggestions.")
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    parser.add_argument("--model", default="en", help="a language code or a model file")
    parser.add_argument(
        "--install-desktop-entry", action="store_true", help="add Foreword to the Linux menu"
    )
    arguments = parser.parse_args(argv)
    if arguments.install_desktop_entry:
        from foreword.desktop_entry import install

        print(f"Wrote {install()}")
        return 0

    # Nothing here multiplies matrices large enough to need NumPy's threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from foreword.ui.single_instance import SingleInstance
        from foreword.ui.startup import start_qt
    except ImportError as error:
        from foreword.system_libraries import why_no_window

        sys.exit(why_no_window(str(error)))

    application = start_qt()
    files = [path.absolute() for path in arguments.files]
    instance = SingleInstance()
    if not instance.claim():
        instance.hand_over(files)
        return 0
    from foreword.ui.window import Window  # A second start does without it.

    window = Window()
    instance.asked_to_open.connect(window.present)
    window.show()
    window.start(files, arguments.model)
    status = application.exec()
    instance.release()
    return status
