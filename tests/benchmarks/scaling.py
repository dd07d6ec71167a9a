"""The long jobs, against themselves on a tenth of the input."""

from commands import timer
from setting import BUILDER, Row, seconds
from window import editor

from foreword.documents.prose.members import list_members
from foreword.ui.services.importing import learn_members


def _evaluate(setting, text, words):
    return (
        timer(BUILDER, "evaluate", "en", "--learn", "--text", text, "--words", str(words))() / 1e3
    )


def _report(setting, text, _words):
    return timer(BUILDER, "report", text, "-o", setting.folder / "report.html")() / 1e3


def _learn(setting, text, _words):
    with editor(setting.new_home()) as window:

        def learn(library):
            members = list_members(text, print)
            learn_members(library, members, (), "en", lambda *_: True)

        return seconds(lambda: (window.service.run(learn), window.service.wait()))


def rows(setting):
    jobs = (
        ("`evaluate`", _evaluate, 50_000),
        ("`report`", _report, 2_000_000),
        ("Learn from My Files", _learn, 2_000_000),
    )
    for name, job, words in jobs:
        times = []
        for count in (words, words // 10):
            (text := setting.folder / "scaling.txt").write_text(setting.words(count), "utf-8")
            times.append(job(setting, text, count))
        yield Row(f"{name}, {words:,} words against a tenth", *times, "s", 12)
