"""Each reader gives a clear error for a damaged file, or else something that works.

A checksum would stop nearly all of these, so most are sealed again after the damage.
`EXAMPLES=5000 pytest tests/test_fuzzing.py --timeout=0` goes on for longer.
"""

import contextlib
import io
import json
import tracemalloc
import zlib
from dataclasses import asdict
from pathlib import Path
from unittest import mock

import msgpack
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from damage import damaged_bytes, damaged_record
from foreword.documents.drafts import Draft, read_draft
from foreword.documents.errors import DocumentError
from foreword.documents.lines import Edit, TypedSpans
from foreword.documents.prose.members import list_members
from foreword.documents.prose.reading import read_prose
from foreword.prediction import ModelError, ProfileError, open_predictor
from foreword.prediction.model import model_file, trie_packing
from foreword.prediction.model.model_checks import check_model
from foreword.prediction.model.opening import shipped_models
from foreword.prediction.profile.store import write_sealed
from foreword.prediction.text.languages import language_for, language_from
from foreword.prediction.text.tokens import Tokenizer
from foreword.prediction.text.word_filter import WordFilter
from foreword.settings import Settings
from foreword.storage.files import stamp
from foreword.storage.records import RecordFile
from foreword.ui.editing.keymap import Keymap
from foreword.ui.editing.text_buffer import TextBuffer
from foreword.ui.window.commands import COMMANDS
from foreword_builder.build.passes import build
from foreword_builder.errors import BuildError
from foreword_builder.evaluation.inspection import as_text, describe
from foreword_builder.overlay.passes import build_overlay
from foreword_builder.recipe import FrequencyList, Recipe, Source, read_recipe, stored_recipe
from foreword_builder.vocabulary.frequency_lists import read_frequencies
from support import SENTENCES

RECIPE = b"""\
language = "en"
order = 3
max_size_mb = 1.5
endings = true
[greetings]
"Hi" = 2
[sign_offs]
"Thanks," = 1
[[dictionaries]]
path = "a.txt"
variety = "US"
[[sources]]
path = "a.txt"
style = "email"
weight = 2.0
credit = "Us"
[[sources]]
path = "b.txt"
style = "chat"
"""
RELEASED = Path(__file__).parent / "released/version-1"
_MOST_MEMORY = 50_000_000


def use(predictor):
    for text in ("", "Hi", "I want to g", "Yes, please let me ", "beutifull", "addr", "Zy"):
        assert all(isinstance(found.text, str) for found in predictor.suggest(text))
    predictor.misspellings("Teh gardn of Zyxomma")
    predictor.learn("Zyxomma wants to go home.")
    predictor.suggest("Zyxomma ")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """With a recipe, the model that it makes, and a profile with something of every kind."""
    folder = tmp_path_factory.mktemp("good")
    for name, data in (("a.txt", SENTENCES.encode()), ("b.txt", b"Hi you"), ("r.toml", RECIPE)):
        (folder / name).write_bytes(data)
    build(read_recipe(folder / "r.toml"), folder / "model.fwm")
    predictor = open_predictor(folder / "model.fwm", folder / "profile")
    predictor.learn("Zyxomma lives in London.")
    profile = predictor.profile
    profile.add_word("Qux")
    profile.never_suggest("tea")
    profile.set_snippet("addr", "1 Main Street")
    profile.export_to(folder / "export")
    return folder


def try_model(path, header, columns, version=model_file.FORMAT_VERSION):
    header.pop("format_version", None)
    with mock.patch.object(model_file, "FORMAT_VERSION", version):
        path.write_bytes(b"".join(model_file.encode(header, columns)))
    try:
        predictor = open_predictor(path)
    except ModelError as error:
        assert path.name in str(error)
        return False
    use(predictor)
    with contextlib.suppress(ModelError):
        as_text(describe(str(path)))
    return True


@given(st.data())
def test_model_bytes(undamaged_model, tmp_path, data):
    good = undamaged_model.read_bytes()
    (path := tmp_path / "bad.fwm").write_bytes(bad := data.draw(damaged_bytes(good)))
    with pytest.raises(ModelError, match="bad") if bad != good else contextlib.nullcontext():
        open_predictor(path)


@given(st.data())
def test_model_headers(undamaged_model, tmp_path, data):
    header, columns = model_file.read(undamaged_model)
    bad = data.draw(damaged_record(header).filter(lambda bad: isinstance(bad, dict)))
    try_model(tmp_path / "bad.fwm", dict(bad), columns, header["format_version"])
    with contextlib.suppress(ModelError, BuildError):
        stored_recipe(tmp_path / "bad.fwm")


@pytest.fixture(scope="module", params=["bytes", "half bytes", "version 1", "overlay"])
def undamaged_model(request, folder, tmp_path_factory):
    if request.param == "version 1":
        return RELEASED / "tiny.fwm"
    path = tmp_path_factory.mktemp("whole") / "model.fwm"
    if request.param == "overlay":
        build_overlay(Recipe((Source(folder / "a.txt"),), base=str(folder / "model.fwm")), path)
        return path
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "half bytes":
            patch.setattr(trie_packing, "FEWEST_COARSE", 1)
            patch.setattr(trie_packing, "SHORTEST_COARSE", 1)
        build(read_recipe(folder / "r.toml"), path)
    return path


def damaged_column(data, good):
    try:
        inside = zlib.decompress(good)
    except zlib.error:
        return data.draw(damaged_bytes(good.tobytes()))
    return zlib.compress(data.draw(damaged_bytes(inside)))


@given(st.data())
def test_model_columns(undamaged_model, tmp_path, data):
    header, columns = model_file.read(undamaged_model)
    good = columns.pop(name := data.draw(st.sampled_from(list(columns))))
    kind = np.dtype(data.draw(st.sampled_from([good.dtype] * 5 + ["u1", "<u8", "<f4"])))
    if bad := damaged_column(data, good):
        columns[name] = np.frombuffer(bad, kind, len(bad) // kind.itemsize)
    try_model(tmp_path / "bad.fwm", header, columns, header["format_version"])


@pytest.mark.parametrize("name", ["rare.keys", "rare.misspelt", "sounds.words"])
def test_a_model_that_unpacks_to_far_more_than_it_should(folder, tmp_path, name):
    header, columns = model_file.read(folder / "model.fwm")
    assert try_model(tmp_path / "good.fwm", header, columns)
    columns[name] = np.frombuffer(zlib.compress(bytes(2 * _MOST_MEMORY), 1), np.uint8)
    tracemalloc.start()
    try:
        assert not try_model(tmp_path / "bad.fwm", header, columns)
        assert tracemalloc.get_traced_memory()[1] < _MOST_MEMORY
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("path", shipped_models().values(), ids=shipped_models())
def test_the_shipped_models_pass_the_checks_that_they_are_spared(path):
    assert check_model(path, *model_file.read(path)) is None


def damage_sealed(data, good, bad):
    if data.draw(st.booleans()):
        body = msgpack.unpackb(msgpack.unpackb(good.read_bytes())["body"])
        write_sealed(bad, data.draw(damaged_record(body)))
    else:
        bad.write_bytes(data.draw(damaged_bytes(good.read_bytes())))


@given(st.data(), st.sampled_from(["choices", "en.habits"]))
def test_profiles(folder, tmp_path_factory, data, name):
    path = tmp_path_factory.mktemp("profile") / name
    damage_sealed(data, folder / "profile" / name, path)
    stored = path.read_bytes()
    predictor = open_predictor(folder / "model.fwm", path.parent)
    if predictor.profile.problems:
        assert name in predictor.profile.problems[0]
        assert stored in [kept.read_bytes() for kept in path.parent.glob(f"{name}*")]
    use(predictor)
    predictor.profile.forget("London")


@given(st.data())
def test_exported_profiles(folder, tmp_path, data):
    damage_sealed(data, folder / "export", tmp_path / "bad")
    predictor = open_predictor(folder / "model.fwm")
    try:
        predictor.profile.import_from(tmp_path / "bad")
    except ProfileError as error:
        assert "bad" in str(error)
        assert not predictor.profile.dictionary.added and not predictor.profile.ngrams("en").words
    use(predictor)


@given(st.data())
def test_settings(tmp_path_factory, qapp, data):
    good = {"version": 1, **asdict(Settings(keys={"save": "F2"}, models={"en": "my.fwm"}))}
    as_json = damaged_record(good).map(lambda record: json.dumps(record).encode())
    path, problems = tmp_path_factory.mktemp("settings") / "settings.json", []
    path.write_bytes(stored := data.draw(as_json | damaged_bytes(json.dumps(good).encode())))
    settings = RecordFile(Settings, path, problems.append).read()
    assert [kept.read_bytes() for kept in path.parent.iterdir()] == [stored]
    assert all("settings.json" in problem and len(problem) < 500 for problem in problems)
    assert settings == Settings() or not problems
    Keymap(COMMANDS, settings.keys)
    assert not any(stamp(path.parent / name) for name in settings.models.values() if name)


@given(st.data())
def test_recipes(folder, tmp_path, data):
    lines = RECIPE.decode().splitlines()
    at = data.draw(st.sampled_from([at for at, line in enumerate(lines) if "=" in line]))
    odd = (
        json.dumps(data.draw(damaged_record(None))).replace("NaN", "nan").replace("Infinity", "inf")
    )
    lines[at] = f"{lines[at].partition('=')[0]}= {odd}"
    damaged = damaged_bytes(RECIPE) | st.just("\n".join(lines).encode())
    (tmp_path / "bad.toml").write_bytes(data.draw(damaged))
    try:
        build(read_recipe(tmp_path / "bad.toml", folder), tmp_path / "made.fwm")
    except BuildError as error:
        assert str(error)
    else:
        use(open_predictor(tmp_path / "made.fwm"))


@pytest.mark.parametrize("pattern", ["(a+)+b", "a?" * 25 + "a" * 9, "(a|a)" * 40 + "b"])
def test_a_rule_of_sound_that_could_take_for_ever_is_refused(folder, tmp_path, pattern):
    header, columns = model_file.read(folder / "model.fwm")
    header["rules"]["sounds"]["rules"] = f"{pattern}>a"
    assert not try_model(tmp_path / "bad.fwm", header, columns)


def test_a_pattern_for_apostrophes_that_takes_for_ever_is_given_up():
    words = WordFilter(Tokenizer(language_from("en", {"apostrophes": r"(?:a|a|aa)+(?<=b)"})))
    assert not words.is_junk("a" * 38 + "'s")


@pytest.fixture(scope="module")
def drafts(tmp_path_factory):
    """Of version 1, and one of today's with every kind of record."""
    draft = Draft(path := tmp_path_factory.mktemp("drafts") / "new.draft")
    origin = read_draft((old := sorted(RELEASED.glob("home/drafts/*")))[0]).origin
    draft.update([Edit(0, 1, "one\u2029two\u2029x", [(0, "\r")]), TypedSpans(1, [(0, 3)])], origin)
    draft.update([Edit(1, 1, "three", [])], origin)
    return [file.read_bytes() for file in (*old, path)]


@given(st.data())
def test_drafts(drafts, tmp_path, qapp, data):
    good = data.draw(st.sampled_from(drafts))
    as_records = damaged_record(list(msgpack.Unpacker(io.BytesIO(good)))).filter(
        lambda records: isinstance(records, list)
    )
    bad = damaged_bytes(good) | as_records.map(
        lambda records: b"".join(map(msgpack.packb, records))
    )
    (path := tmp_path / "bad.draft").write_bytes(data.draw(bad))
    try:
        _, text, typed = read_draft(path)
    except DocumentError as error:
        assert "bad.draft" in str(error)
    else:
        (buffer := TextBuffer()).load(text, typed)
        assert buffer.exact_text() == text


TEXTS = {
    "a.mbox": "From a@example.org Mon Jan  1 00:00:00 2024\nFrom: A <a@example.org>\n"
    "Content-Type: text/plain; charset=utf-8\n\nHello there.\n\nOn Monday, B wrote:\n> Hi\n",
    "chat.txt": "31/01/2024, 21:05 - Ann: Shall we meet?\n31/01/2024, 21:06 - Bob: Yes.\n" * 3,
    "a.csv": 'id,text\n1,"Hello, there"\n2,Good day\n',
    "a.jsonl": '{"text": "Hello there"}\n{"text": "Good day"}\n',
    "a.md": "# Title\n\n> Some *words*\n\n```\ncode\n```\n",
    "counts.txt": "word;count\nthe;1.200\nof;800\ncat;3\n",
}


@given(st.data(), st.sampled_from(list(TEXTS)))
def test_mail_chat_tables_and_lists(tmp_path, data, name):
    (path := tmp_path / name).write_bytes(data.draw(damaged_bytes(TEXTS[name].encode())))
    try:
        if name == "counts.txt":
            found = read_frequencies([FrequencyList(path)], "en", Tokenizer(language_for("en")))
        else:
            found = list(read_prose(list_members(path, print)[0]))
    except (DocumentError, BuildError) as error:
        assert name in str(error)
    else:
        assert all(isinstance(text, str) for text in found)
