"""Helpers that several test files share."""

import random
import sys

import pytest
from click.testing import CliRunner

from foreword.prediction import LanguageEngine, Predictor, Profile, open_model
from foreword.prediction.model import model_file
from foreword_builder.build.passes import build
from foreword_builder.cli import app
from foreword_builder.recipe import Recipe, Source

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="about modes or signals")

SENTENCES = """\
I want to go to the garden soon.
I want to go home, and I want to get some tea.
We say hello to the happy people in the garden.
Yes, please put the book on the table.
Yes, please give it to us.
They have a tablet and a table in the room.
I can't say, and I don't think I'm late.
I think we'll meet in London, and it went well.
It isn't far from the café to the beautiful garden.
She lives in the US and has an iPhone.
This is an example of a beautiful day.
He said über twice to Mr. Smith, e.g. at noon.
The gay couple from Scunthorpe came to assist us.
The fucking bitches said shit about the Niger and a nigger.
Please let me know if you have any questions.
We receive a lot of letters because knowledge is definitely phonetic.
"""
LEAFLET = """\
Tizanidine is used to ease spasticity, which is a stiffness of the muscles.
Your doctor may give you baclofen first, and tizanidine if baclofen does not help.
Take tizanidine with water, and tell your spasticity nurse if you feel drowsy.
Do not stop baclofen suddenly. Tell your spasticity nurse about any other medicine.
Both medicines can make you drowsy, so do not drive until you know how they affect you.
"""


def small_corpus():
    return SENTENCES * 45


def random_text(seed, lines, words=60):
    """Text with a Zipf-like spread, and with n-grams both common and rare."""
    generator = random.Random(seed)
    vocabulary = [
        "".join(generator.choices("abcde", k=generator.randint(1, 5))) for _ in range(words)
    ]
    weights = [1 / rank for rank in range(1, words + 1)]
    return "\n".join(
        " ".join(generator.choices(vocabulary, weights, k=generator.randint(1, 12)))
        for _ in range(lines)
    )


def build_model(folder, text, name="model", **settings):
    source, output = folder / f"{name}.txt", folder / f"{name}.fwm"
    source.write_text(text, encoding="utf-8")
    build(Recipe((Source(source),), **settings), output)
    return output


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def tables(path):
    return {name: column.tobytes() for name, column in model_file.read(path)[1].items()}


def tuned(model, tuning):
    return Predictor(LanguageEngine(open_model(model), Profile(), tuning))


def offered(predictor, text, count=5):
    return [suggestion.text for suggestion in predictor.suggest(text, count)]
