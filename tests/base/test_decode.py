import pytest
from hypothesis import given
from hypothesis import strategies as st

from courtside.base.errors import InputError
from courtside.base.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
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


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")),
    st.sampled_from(["utf-8", "utf-8-sig"]),
)
def test_valid_utf_8_is_always_read_as_utf_8(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text", ["꧁༒Bo༒꧂: shoot", "Z̴̢̛a̷̧͝l̸̨g̵o: jump", "Ana: 🏀🔥🏀🔥 ┻━┻", "Ã©: jump", '<?xml encoding="koi8-r"?> é']
)
def test_utf_8_that_looks_like_a_mess_is_still_utf_8(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_its_byte_order_mark(encoding):
    assert decode("\ufeffJosé: jump".encode(encoding)) == "José: jump"
    with pytest.raises(InputError, match="save it as plain text or CSV, in UTF-8"):
        decode("José: jump".encode(encoding))


def test_bytes_of_no_known_encoding_are_refused_and_not_guessed(caplog):
    with pytest.raises(InputError, match="in UTF-8"):
        decode("アナ：シュート、ペイント。".encode("shift_jis"))
    assert (decode(b""), caplog.text) == ("", "")
