"""The `foreword` command: builds the parts and connects them."""

import argparse
import sys
from pathlib import Path


def main() -> int:
    parser = argparse.ArgumentParser(prog="foreword", description="Write with word suggestions.")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE")
    parser.add_argument("--model", default="en", help="a language code or a model file")
    arguments = parser.parse_args()

    try:
        from foreword.ui.startup import start_qt
        from foreword.ui.window import Window
    except ImportError as error:
        from foreword.system_libraries import why_no_window

        sys.exit(why_no_window(str(error)))

    application = start_qt()
    window = Window()
    window.show()
    if arguments.file:
        window.open_path(arguments.file)
    window.load_model(arguments.model)
    return application.exec()
