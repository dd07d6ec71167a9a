"""Hypothesis strategies for damaged copies of good files and records."""

from hypothesis import strategies as st

ODD_VALUES = st.sampled_from(
    [
        *(None, True, 0, -1, 7, 2**31, 2**63, 0.5, float("nan"), float("inf")),
        *("", "x", "a\0b", "../x", "x" * 5000, [], [1], [""], [[]], {}, {"x": 1}, {"en": "\0"}),
    ]
)


@st.composite
def damaged_bytes(draw, data):
    """A run of bytes is lost, changed, doubled, or has others put before it."""
    start = draw(st.integers(0, len(data)))
    stop = min(len(data), start + draw(st.sampled_from([0, 1, 1, 4, 64, len(data)])))
    others = st.sampled_from(
        [b"", b"\0", b"\xff", b"[" * 5000, b"9" * 5000, b"\xdd\xff\xff\xff\xff"]
    )
    same_length = st.integers(0, 255).map(lambda byte: bytes([byte]) * (stop - start))
    return data[:start] + draw(others | same_length | st.just(data[start:stop] * 2)) + data[stop:]


@st.composite
def damaged_record(draw, record):
    """One value, at any depth, is gone or is something else."""
    if isinstance(record, bytes):
        return draw(damaged_bytes(record) | ODD_VALUES)
    if not (record and isinstance(record, dict | list)) or draw(st.integers(0, 7)) == 7:
        return draw(ODD_VALUES)
    copy = record.copy()
    place = draw(st.sampled_from(list(copy) if isinstance(copy, dict) else range(len(copy))))
    if draw(st.integers(0, 5)) == 5:
        del copy[place]
    else:
        copy[place] = draw(damaged_record(copy[place]))
    return copy
