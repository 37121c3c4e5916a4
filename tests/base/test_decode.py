import pytest

from courtside.base.errors import InputError
from courtside.base.text import decode


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_the_same_however_it_is_saved(encoding):
    assert decode("José — 1:00 PM\r\ndon’t shoot\r".encode(encoding)) == "José — 1:00 PM\ndon’t shoot\n"


@pytest.mark.parametrize("name", ["✨Bo✨", "Анна", "Nguyễn", "李明", "𝓐𝓷𝓪★彡", "\x1b[32mAna\x1b[0m"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_short_file_with_unusual_names_is_not_garbled(name, encoding):
    text = f"{name}: shoot, paint\nБо: jump"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("padding", ["", " "])
def test_control_codes_do_not_make_a_file_utf_16(padding):
    text = f"Author,Content\n\x1b[32mana_k\x1b[0m,jump{padding}"
    assert decode(text.encode()) == text


@pytest.mark.parametrize("data", [b"PK\3\4\0\0\xff", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\x90\0"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(InputError, match="not a text file"):
        decode(data)
