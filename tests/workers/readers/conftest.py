import io
import json

import pytest

from workers.readers import read_stream


@pytest.fixture(scope="session")
def read():
    """Read text or bytes as a file of the given name."""

    def read(name, content, **columns):
        data = content.encode() if isinstance(content, str) else content
        return list(read_stream(name, io.BytesIO(data), columns))

    return read


@pytest.fixture(scope="session")
def one(read):
    """Read one JSON object, which has a short body unless the fields give another."""

    def one(**fields):
        [item] = read("a.jsonl", json.dumps({"body": "한빛시가 새 도서관을 열었다."} | fields))
        return item

    return one
