import io
import zipfile

import pytest

from foreword.documents.prose.members import list_members
from foreword.documents.prose.reading import read_prose


@pytest.fixture
def member(tmp_path):
    """Writes a file of text or bytes. A dictionary of those makes a zip archive."""

    def write(name, content):
        if isinstance(content, dict):
            with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
                for inner, data in content.items():
                    archive.writestr(inner, data)
            content = packed.getvalue()
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list_members(tmp_path / name, print)[0]

    return write


@pytest.fixture
def read(member):
    """The paragraphs of such a file."""

    def paragraphs(name, content, **options):
        blocks = read_prose(member(name, content), **options)
        return [line for block in blocks for line in block.splitlines() if line]

    return paragraphs
