import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreword import prediction
from foreword.prediction import open_predictor
from foreword.prediction.model import model_file


@pytest.fixture
def opening(tmp_path):
    def open_bytes(data):
        (tmp_path / "bad.fwm").write_bytes(data)
        return open_predictor(tmp_path / "bad.fwm")

    return open_bytes


def test_the_file_is_one_msgpack_document(small_model):
    document = msgpack.unpackb(small_model.read_bytes())
    assert document["format_version"] == model_file.FORMAT_VERSION
    assert document["header"]["language"] == "en"


@given(st.floats(0, 1, exclude_max=True))
def test_truncated(small_model, opening, share):
    data = small_model.read_bytes()
    with pytest.raises(prediction.TruncatedModelError, match=r"bad\.fwm is truncated"):
        opening(data[: int(len(data) * share**4)])


@given(st.floats(0, 1, exclude_max=True), st.integers(1, 255))
def test_any_changed_byte_is_noticed(small_model, opening, share, flip):
    data = bytearray(small_model.read_bytes())
    at = int(len(data) * share**4)
    data[at] ^= flip
    with pytest.raises(prediction.CorruptModelError if at > 66 else prediction.ModelError):
        opening(data)


@pytest.mark.parametrize("data", [b"plain text", msgpack.packb({"format": "other"})])
def test_foreign(opening, data):
    with pytest.raises(prediction.ForeignModelError, match="not a Foreword model"):
        opening(data)


@pytest.mark.parametrize("version", ["FORMAT_VERSION", "TOKENIZER_VERSION"])
def test_newer(small_model, opening, monkeypatch, version):
    header, columns = model_file.read(small_model)
    del header["tokenizer_version"]
    with monkeypatch.context() as later_release:
        later_release.setattr(model_file, version, 99)
        data = b"".join(model_file.encode(header, columns))
    with pytest.raises(prediction.NewerModelError, match="needs a newer Foreword"):
        opening(data)


def test_mapped_columns_are_the_same_and_aligned(small_model):
    read, mapped = (model_file.read(small_model, mapped=how)[1] for how in (False, True))
    for name, column in mapped.items():
        assert column.flags.aligned
        assert column.tobytes() == read[name].tobytes()


def test_missing():
    with pytest.raises(prediction.MissingModelError, match="no model xx"):
        open_predictor("xx")


def test_the_header_is_read_without_the_columns(small_model, tmp_path):
    damaged = tmp_path / "damaged.fwm"
    damaged.write_bytes(small_model.read_bytes()[:-64] + bytes(range(64)))
    assert model_file.read_header(damaged) == model_file.read(small_model)[0]
