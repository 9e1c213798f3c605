"""Files, folders and feeds in; a `Record` or a `Rejection` for each article out. Readers never raise on bad input."""

from workers.readers.columns import FIELDS
from workers.readers.decoding import decode
from workers.readers.folders import is_passed_over, read_paths
from workers.readers.formats import next_page, read_feed, read_stream

__all__ = ["FIELDS", "decode", "is_passed_over", "next_page", "read_feed", "read_paths", "read_stream"]
