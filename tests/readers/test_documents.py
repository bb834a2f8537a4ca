import pytest
from hypothesis import given
from hypothesis import strategies as st

from boresight.core.errors import InvalidError
from boresight.formats.documents import decode_text, parse_json

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize(
    "text", ["", "{}", "é\n", "3½\n", "3½x\n", "a,75L,squad,6,é\n", "a,75L,6,€5\n", '{"id": "Königstiger"}']
)
def test_short_files_keep_their_text(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@given(st.text("a1,;\n½é€×“”†ü–Т九😀"), st.sampled_from(UNICODE))
def test_unicode_is_never_taken_for_anything_else(text, encoding):
    assert decode_text(f"id{text}".encode(encoding)) == f"id{text}"


def test_other_bytes_are_refused():
    with pytest.raises(InvalidError, match="not text in UTF-8"):
        decode_text(b"T\x81r")


def test_a_number_that_json_could_not_write_back_is_refused():
    with pytest.raises(InvalidError, match="too large"):
        parse_json('{"id": 1e999}')
