"""Reading what is new in an RSS or Atom feed, and in its older pages.

For each id, the ledger remembers the digests of the items that carry it, one to a line.
"""

import time
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from pydantic import BaseModel

from workers import readers
from workers.articles import submission
from workers.records import Record, Rejection
from workers.settings import Source
from workers.sources import http
from workers.sources.reading import Item, Reading, Scope, digest_of, short_hash

MAX_PAGES = 20
# A full reading waits out a short `Retry-After`, and leaves a longer one to the polls.
LONGEST_WAIT_SECONDS = 60
TRIES = 3
# Marks an item behind which older ones may be unread, so that paging does not stop at it.
_GAP = "~"


class _Visit(BaseModel):
    """The last time that the feed was read to its end."""

    scope: Scope
    first_page: str  # its hash, for a server that gives no validators
    validators: dict[str, str]


class Feed:
    def __init__(self, source: Source) -> None:
        self._url = source.url
        self._visit_place = short_hash("visit", source.url)
        self._pause_place = short_hash("retry-after", source.url)

    def check(self, reading: Reading) -> str:
        page = self._fetch(reading, self._url, {})
        return f"items found: {len(_items(reading, page.data if page else b'')):,}"

    def read(self, reading: Reading) -> None:
        stored = reading.recall([self._visit_place]).get(self._visit_place)
        before = _Visit.model_validate_json(stored) if stored else None
        if before and before.scope < reading.scope:
            before = None
        page = self._fetch(reading, self._url, before.validators if before else {})
        if page is None:
            return
        first_page = short_hash(page.data)
        scope = before.scope if before and before.first_page == first_page else self._read_pages(reading, page.data)
        # Only now, or a failure above would leave the feed looking unchanged with its items unread.
        if scope and (visit := _Visit(scope=scope, first_page=first_page, validators=page.validators)) != before:
            reading.remember({self._visit_place: visit.model_dump_json()})

    def _read_pages(self, reading: Reading, data: bytes) -> Scope | None:
        """Follow `rel="next"` until a page ends in a known item. Return how far the feed now counts as read."""
        walk, urls = _Walk(reading), [self._url]
        while True:
            reached_known = walk.take(_items(reading, data))
            if reading.has_failed:
                return None
            url = None if reached_known else readers.next_page(urls[-1], data)
            if url is None or not self._may_follow(reading, urls, url):
                return walk.finish()
            urls.append(url)
            page = self._fetch(reading, url, {})
            data = page.data if page else b""

    def _may_follow(self, reading: Reading, urls: Sequence[str], url: str) -> bool:
        origin = f"{reading.source}, page {len(urls) + 1}"
        if url in urls:
            return False
        if not http.same_origin(self._url, url):
            reading.note_fault(origin, "this page is on another server, and is not read; export its articles")
            return False
        if len(urls) == MAX_PAGES:
            reading.note_fault(origin, f"only the feed's newest {MAX_PAGES} pages are read; export the older articles")
            return False
        return True

    def _fetch(self, reading: Reading, url: str, validators: Mapping[str, str]) -> http.Page | None:
        clock = reading.context.ledger.clock
        until = reading.recall([self._pause_place]).get(self._pause_place)
        pause = max((datetime.fromisoformat(until) - clock()).total_seconds(), 0) if until else 0
        for _ in range(TRIES if reading.scope is Scope.FULL else 1):
            if pause > (LONGEST_WAIT_SECONDS if reading.scope is Scope.FULL else 0):
                break
            time.sleep(pause)
            try:
                return http.fetch(url, self._url, validators)
            except http.BusyError as busy:
                pause = busy.seconds
                reading.remember({self._pause_place: (clock() + timedelta(seconds=pause)).isoformat()})
        raise http.BusyError(pause)


class _Walk:
    """The items of one reading, page by page. Each page is submitted before the next is fetched."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._before: dict[str, str] = {}  # by place, what the ledger had when the reading began
        self._digests: dict[str, set[str]] = {}  # by place, those of the items met so far that are in the ledger
        self._changed: set[str] = set()
        self._left_some = False
        self._met_fault = False

    def take(self, items: Sequence[Item]) -> bool:
        """Submit what is new in a page, and say whether everything older than it has been read before."""
        for chunk in submission.chunks(items):
            self._take_chunk(chunk)
        # A feed may list its withdrawals apart from its articles, so they do not show how far back a page goes.
        articles = [item for item in items if item.id and not (isinstance(item, Record) and item.withdrawn)]
        oldest = articles[-1] if articles else None
        return oldest is not None and self._is_known(oldest) and not self._before[_place(oldest)].startswith(_GAP)

    def finish(self) -> Scope:
        if not self._left_some:
            gaps = {place for place, fingerprint in self._before.items() if fingerprint.startswith(_GAP)}
            self._remember(self._changed | (gaps & self._digests.keys()), "")
        # A fault without an id is reported every night, so the next full reading must not be skipped.
        return min(self._reading.scope, Scope.ARTICLES) if self._met_fault else self._reading.scope

    def _take_chunk(self, items: Sequence[Item]) -> None:
        unmet = [place for item in items if (place := _place(item)) not in self._before]
        self._before |= dict.fromkeys(unmet, "") | self._reading.recall(unmet)
        known = {item for item in items if self._is_known(item)}
        new = [item for item in items if item not in known]
        taken = self._reading.wanted(new, self._reading.scope)
        self._reading.submit(taken)
        self._left_some |= len(taken) < len(new)
        self._met_fault |= not all(item.id for item in items)
        for item in (*known, *taken):
            self._digests.setdefault(_place(item), set()).add(digest_of(item))
        # A place that now holds fewer items changes too, so that a feed may go back to an earlier text.
        changed = {place for place in map(_place, (*known, *taken)) if self._digests[place] != self._stored(place)}
        self._changed |= changed
        self._remember(changed, _GAP)

    def _is_known(self, item: Item) -> bool:
        return digest_of(item) in self._stored(_place(item)) and bool(item.id or self._reading.scope < Scope.FULL)

    def _stored(self, place: str) -> set[str]:
        return set(self._before[place].removeprefix(_GAP).splitlines())

    def _remember(self, places: set[str], prefix: str) -> None:
        self._reading.remember({place: prefix + "\n".join(sorted(self._digests[place])) for place in places})


def _place(item: Item) -> str:
    return item.id or digest_of(item)


def _items(reading: Reading, data: bytes) -> list[Item]:
    """A fault of the whole page is noted, and is not among the items."""
    items = []
    for item in readers.read_feed(reading.source, data):
        if isinstance(item, Rejection) and item.id is None and item.origin == reading.source:
            reading.faults.append(item)
        else:
            items.append(item)
    return items
