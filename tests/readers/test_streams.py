import io

import pytest

from boresight.core import limits
from boresight.formats.streams import read_json, read_lines


def lines(data):
    return read_lines(io.BufferedReader(io.BytesIO(data)))


def values(text):
    return [record.place if record.fault else record.value for record in read_json(lines(text.encode()))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_any_ordinary_encoding_and_line_ending(encoding, ending):
    assert [line.text for line in lines(f"a{ending}3½".encode(encoding))] == ["a\n", "3½"]


def test_a_line_that_is_too_long_spoils_only_itself(monkeypatch):
    monkeypatch.setattr(limits, "LINE_BYTES", 10)
    assert values('{"a": 1}\n' + "x" * 35 + '\n{"a": 2}') == [{"a": 1}, "line 2", {"a": 2}]


def test_an_array_on_one_line_may_be_as_long_as_a_file(monkeypatch):
    monkeypatch.setattr(limits, "LINE_BYTES", 10)
    assert values('[{"a": 1}, {"a": 2}]') == [{"a": 1}, {"a": 2}]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ('{"a": 1}\n\n{"a": 2}\n', [{"a": 1}, {"a": 2}]),
        ('{\n "a": "}"\n}\n{\n "a": 2\n}', [{"a": "}"}, {"a": 2}]),
        ('[\n{"a": 1},\n{"a": 2}\n]', [{"a": 1}, {"a": 2}]),
        ('{"a":\n{"a": 2}\n{"a": 3}', ["line 1", {"a": 2}, {"a": 3}]),
        ('{"a": 1}\n{"a": [\n{"a": 3}', [{"a": 1}, "line 2", {"a": 3}]),
        ('{oops\n{"a": 2}', ["line 1", {"a": 2}]),
        ('{\n "a": 1,\n', ["line 1"]),
        ("[1, 2]", [[1, 2]]),
        ("", []),
    ],
)
def test_json_lines_documents_and_arrays(text, found):
    assert values(text) == found


def test_an_accent_far_down_a_windows_file_is_read():
    *_, last = lines(b"a,b\n" * 10_000 + "Tür".encode("cp1252"))
    assert last == (10_001, "Tür", None)


def test_a_line_that_is_not_text_spoils_only_itself():
    assert [bool(line.fault) for line in lines(b"a\nT\x81r\nb")] == [False, True, False]
