import json

import pytest

from support import run


def test_a_broken_download_resumes_and_gives_the_same_network(home, hub, converted):
    hub.stops_after = 5_000_000
    hub.hangs_up.set()
    assert "resume" in run("deep").output
    assert not (home / "deep").exists()
    hub.stops_after, hub.requests = None, []
    assert run("deep").exit_code == 0
    assert hub.requests == [("model.safetensors", 5_000_000)]
    assert (home / "deep/network.json").read_text() == (converted / "network.json").read_text()
    assert {path.name for path in home.iterdir()} <= {"deep", "deep.lock"}


def test_other_bytes_than_the_published_ones_are_refused(home, hub):
    hub.replaced["config.json"] = b"<html>Please log in</html>"
    assert "not the published file" in run("deep").output
    assert not list((home / "deep-download").iterdir())


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("config.json", {"model_type": "gpt2"}, "gpt2"),
        ("config.json", {"rope_scaling": {"factor": 2}}, "rope_scaling"),
        ("config.json", {"num_hidden_layers": 31}, "layers.30"),
        ("config.json", b"{}", "lacks 'model_type'"),
        ("model.safetensors", b"version https://git-lfs", "header"),
        ("tokenizer.json", None, "has no tokenizer.json"),
    ],
)
def test_a_wrong_folder_is_named_and_the_network_stays(
    deep_home, published, tmp_path, name, change, cause
):
    for path in published.iterdir():
        if path.name != name:
            (tmp_path / path.name).hardlink_to(path)
    if isinstance(change, dict):
        change = json.dumps(json.loads((published / name).read_text()) | change).encode()
    if change:
        (tmp_path / name).write_bytes(change)
    before = (deep_home / "deep/weights.bin").stat()
    result = run("deep", tmp_path)
    assert result.exit_code == 1 and cause in result.output
    assert (deep_home / "deep/weights.bin").stat() == before
