"""How much input is too much, and the error by which any reader refuses an article or a file."""

MEGABYTE = 1024 * 1024

MAX_TITLE_CHARACTERS = 2_000
MAX_ID_CHARACTERS = 512
# One JSONL line, CSV row or field, markup included. It holds the longest body even when that is written in \u escapes.
MAX_RECORD_CHARACTERS = 4_000_000
MAX_NESTING = 256  # libxml2's own limit, which JSON is held to as well
MAX_JSON_VALUES = 2_000_000  # parsed, an empty list costs twenty times its text
MAX_HTML_TAGS = 100_000
MAX_DOCUMENT_CHARACTERS = 32_000_000  # JSON, XML and text files, which are parsed whole
MAX_PAGE_CHARACTERS = 8_000_000
MAX_WORKBOOK_BYTES = 512 * MEGABYTE  # decompressed
MAX_GZIP_BYTES = 4096 * MEGABYTE  # decompressed
# News compresses about fourfold and a decompression bomb a thousandfold. Small files may expand as they like.
MAX_EXPANSION = 300
FREE_EXPANSION_BYTES = 8 * MEGABYTE

NO_ARTICLE = "the file holds no article; check the export"


class Unreadable(Exception):
    """The message gives the operator the cause and the remedy."""


def shown(value: object) -> str:
    """A value from the input, short and printable enough to quote in a cause."""
    text = str(value)
    return repr(text if len(text) <= 60 else text[:60] + "…")


def check_expansion(compressed: int, decompressed: int, limit: int) -> None:
    if decompressed > limit:
        raise Unreadable(f"the file decompresses to over {limit // MEGABYTE:,} MB; split it")
    if decompressed > max(FREE_EXPANSION_BYTES, MAX_EXPANSION * compressed):
        raise Unreadable(
            f"the file decompresses to over {MAX_EXPANSION} times its size; "
            "if it really holds articles, send them as plain JSONL or CSV"
        )
