"""Fetches the Coursera-SwiftKey archive or another file, and resumes an earlier try."""

import http.client
import ssl
import urllib.error
import urllib.request
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

import truststore

from foreword_builder.errors import BuildError
from foreword_builder.outputs import Output, check_outputs, starts_like
from foreword_builder.progress import Progress

SWIFTKEY_URL = "https://d396qusza40orc.cloudfront.net/dsscapstone/dataset/Coursera-SwiftKey.zip"
_PIECE = 2**16
# Is told the whole size, and gives the function that reports bytes done.
Begin = Callable[[int], Callable[[int], None]]


def download(url: str, output: Path, progress: Progress) -> None:
    if output.exists():
        raise BuildError(f"{output} exists already, and is left as it is")
    partial = output.with_name(f"{output.name}.part")
    check_outputs([Output(partial, "the start of a zip archive", starts_like(rb"P(K|$)"))])
    fetch(url, partial, lambda size: progress.stage("Downloading", size))
    # The archive's own checksums also catch a file that changed between two tries.
    progress.stage("Checking")
    try:
        with zipfile.ZipFile(partial) as archive:
            is_whole = archive.testzip() is None
    except zipfile.BadZipFile, zlib.error, EOFError, OSError:
        is_whole = False
    if not is_whole:
        partial.unlink()
        raise BuildError(f"What came from {url} is not a whole zip archive. Run this again")
    partial.replace(output)


def fetch(url: str, partial: Path, begin: Begin) -> None:
    """Adds to `partial` what it lacks."""
    try:
        _fetch(url, partial, begin)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise BuildError(f"Cannot download {url}: {error}. Try again to resume") from error


def _fetch(url: str, partial: Path, begin: Begin) -> None:
    have = partial.stat().st_size if partial.exists() else 0
    request = urllib.request.Request(url, headers={"Range": f"bytes={have}-"} if have else {})
    try:
        # The system's certificates, since Python from python.org brings none on macOS.
        trusted = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        response = urllib.request.urlopen(request, timeout=60, context=trusted)
    except urllib.error.HTTPError as error:
        if have and error.code == http.HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            return  # Nothing is left to fetch.
        raise
    # A server that ignores the range sends everything again.
    have *= response.status == http.HTTPStatus.PARTIAL_CONTENT
    left = int(response.headers.get("Content-Length", 0))
    advance = begin(have + left)
    advance(have)
    with response, partial.open("ab" if have else "wb") as file:
        while piece := response.read(_PIECE):
            left -= file.write(piece)
            advance(len(piece))
    if left > 0:
        raise ConnectionError(f"the connection closed with {left:,} bytes to go")
