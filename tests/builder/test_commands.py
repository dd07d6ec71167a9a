import csv
import io
import json
import math
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from foreword.prediction.model.opening import open_model
from support import SENTENCES, build_model, random_text, run


@pytest.fixture
def text(tmp_path):
    (tmp_path / "text.txt").write_text(SENTENCES, encoding="utf-8")
    return tmp_path / "text.txt"


def test_suggest_and_inspect(small_model):
    best = json.loads(run("suggest", small_model, "I want to g", "--json").stdout)[0]
    assert best["text"] == "go"
    assert 0 < best["score"] < 1
    shown = run("inspect", small_model).stdout
    assert "Format version 2, tokenizer version 1" in shown
    assert "from model.txt" in shown
    assert "no model nothing" in run("inspect", "nothing").output


def test_evaluate_side_by_side(small_model, tmp_path, text):
    poor = build_model(tmp_path, SENTENCES[:300], smoothing="stupid-backoff")
    good, bad = json.loads(run("evaluate", small_model, poor, "--text", text, "--json").stdout)
    assert good["keys_saved"] > bad["keys_saved"]
    assert good["top1"] <= good["top3"] <= good["top5"]
    assert good["unknown_rate"] == 0 < bad["unknown_rate"]
    assert good["perplexity"] is bad["perplexity"] is None
    [alone] = json.loads(run("evaluate", small_model, "--text", text, "--json").stdout)
    assert alone["perplexity"] < 3
    assert f"{good['keys_saved']:.1%}" in run("evaluate", small_model, poor, "--text", text).stdout


def test_keys_saved_worked_out_on_paper(tmp_path):
    # One key takes each word and its space; the digit is typed.
    (tmp_path / "t.txt").write_text("Hello there 5")
    model = build_model(tmp_path, "Hello\nthere\n", order=1)
    [result] = json.loads(run("evaluate", model, "--text", tmp_path / "t.txt", "--json").stdout)
    assert result["keys_saved"] == pytest.approx(1 - 3 / 13)


@pytest.mark.parametrize("size", ["45", "0.03"])
def test_the_arpa_export_is_the_same_model(tmp_path, size):
    source, path, arpa = tmp_path / "a.txt", tmp_path / "a.fwm", tmp_path / "a.arpa"
    source.write_text(random_text(2, 1500))
    run("build", source, "-o", path, "--order=3", "--arpa", arpa, "--max-size-mb", size)
    rows = [line.split("\t") for line in arpa.read_text().splitlines() if "\t" in line]
    listed = {
        tuple(words.split()): (float(p), sum(map(float, backoff))) for p, words, *backoff in rows
    }
    assert all(words[:-1] in listed for words in listed if len(words) > 1)

    def log_probability(words):
        if words in listed:
            return listed[words][0]
        return listed.get(words[:-1], (0, 0))[1] + log_probability(words[1:])

    model = open_model(path)
    for line in run("tokenize", path, source).stdout.splitlines()[:40]:
        words, ids = ("<s>", *line.split(), "</s>"), (0, *model.ids(line.split()), 0)
        for at in range(1, len(words)):
            ours = model.trie.terms(ids[:at]).probability(ids[at])
            assert log_probability(words[max(0, at - 2) : at + 1]) == pytest.approx(
                math.log10(ours), abs=0.03
            )


def test_the_report_and_its_counts(tmp_path, text):
    other = tmp_path / "=R&D.txt"
    other.write_text(
        "Red fox, red fox runs\nRed fox, red fox runs\nthe red fox\nDas ist nicht die Katze\n"
    )
    result = run(
        "report",
        text,
        other,
        "--deduplicate",
        "-o",
        tmp_path / "r.html",
        "--csv",
        tmp_path / "r.csv",
    )
    assert result.exit_code == 0, result.output
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "=R&amp;D.txt" in page
    assert "1 duplicate lines" in page
    assert "<td>33.33%" in page
    assert page.count('src="data:image/png') == page.count("src=") == 4
    assert "The sources side by side" in page and 'class="bar" style="width: 100.0%"' in page
    with (tmp_path / "r.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.reader(file))
    assert [row[1:] for row in rows if row[0] == "'=R&D.txt" and row[1] != "1"] == [
        ["2", "red fox", "3"]
    ]
    assert ["All sources", "3", "i want to", "3"] in rows


@pytest.fixture
def server():
    """On loopback. It drops the first connection half way."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("final/a.txt", SENTENCES * 200)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked = self.headers.get("Range", "bytes=0-") if self.server.resumes else "bytes=0-"
            start = int(asked.removeprefix("bytes=").rstrip("-"))
            self.server.starts.append(start)
            body = self.server.data[start:]
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[:100_000] if len(self.server.starts) == 1 else body)

    with HTTPServer(("127.0.0.1", 0), Handler) as started:
        started.data, started.starts = packed.getvalue(), []
        threading.Thread(target=started.serve_forever, args=(0.01,)).start()
        yield started
        started.shutdown()


@pytest.mark.parametrize(("resumes", "starts"), [(True, [0, 100_000]), (False, [0, 0])])
def test_download_resumes(server, tmp_path, resumes, starts):
    server.resumes = resumes
    command = [
        "download",
        "--url",
        f"http://127.0.0.1:{server.server_port}/",
        "-o",
        tmp_path / "a.zip",
    ]
    assert "Try again to resume" in run(*command).output
    assert run(*command).exit_code == 0
    assert ((tmp_path / "a.zip").read_bytes(), server.starts) == (server.data, starts)
    assert len(list(tmp_path.iterdir())) == 1


def test_the_report_names_the_files_that_were_left_out(tmp_path, text):
    (tmp_path / "R&D.jpg").write_bytes(b"\xff\xd8")
    (tmp_path / "empty.txt").touch()
    run("report", tmp_path, "-o", tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "R&amp;D.jpg is not a kind of text" in page and "empty.txt holds no words" in page
