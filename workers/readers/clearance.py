"""What an article's signals say together. Where they disagree, the most restrictive one wins."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta

from workers.readers import dates, embargo_terms, embargoes
from workers.readers.limits import Unreadable, shown
from workers.readers.signals import Signal, Trust, option_of, standard
from workers.readers.values import is_blank, is_sheet_error, means

Time = tuple[datetime, timedelta]  # with its precision

_DATED_BY = {"published": "written", "lifted": "embargo"}  # 일자 beside 발행시각, 엠바고일자 beside 엠바고해제시각


@dataclass(slots=True)
class Clearance:
    withdrawn: bool = False
    is_deletion_undated: bool = False  # it has a time that cannot be read
    holds: list[str] = field(default_factory=list)  # why the article is, or may be, not for the air
    faults: list[str] = field(default_factory=list)  # times that cannot be read, but hold nothing back
    minor_faults: list[str] = field(default_factory=list)  # those that matter only where no other time is given
    updates: list[Time] = field(default_factory=list)
    publications: list[Time] = field(default_factory=list)
    written: list[Time] = field(default_factory=list)
    embargoes: list[datetime] = field(default_factory=list)
    undated_embargo: str = ""  # the cause to give unless something else says when it ends

    @property
    def update(self) -> tuple[datetime | None, timedelta]:
        """The latest. For a withdrawal that is the one which may be latest, so that no revision outranks it wrongly."""
        if not self.updates:
            return None, dates.EXACT
        return max(self.updates, key=lambda time: time[0] + time[1]) if self.withdrawn else max(self.updates)


def clearance_of(signals: Iterable[Signal]) -> Clearance:
    found = Clearance()
    filled = _with_clocks_joined([signal for signal in signals if _is_filled(signal)])
    for signal in filled:
        try:
            _weigh(signal, found)
        except Unreadable as error:
            if signal.role.trust is not Trust.LOOSE:
                _note_unreadable(signal, error, found)
    if not (found.updates or found.publications or found.written):
        found.faults += found.minor_faults
    if found.is_deletion_undated:  # an earlier update time must not stand in for it
        found.updates.clear()
    if not found.embargoes and all(precision == dates.DAY for _, precision in found.publications):
        found.holds += [
            _cause(signal, "says that the article is scheduled, but not until when", "give its publication time")
            for signal in filled
            if _is_scheduled(signal)
        ]
    return found


def signals_in_note(note: str) -> list[Signal]:
    """A wire service may give an embargo only in its note to editors."""
    found = embargoes.in_body(note)
    return standard(embargo=max(found.ends, default=bool(found.undated)))


def _is_filled(signal: Signal) -> bool:
    if is_sheet_error(signal.value):
        is_hint = (signal.role.field, signal.role.trust) == ("status", Trust.UNKNOWN)
        return signal.role.field not in ("updated", "written") and not is_hint
    return not is_blank(signal.value) and not dates.is_placeholder(signal.value)


def _with_clocks_joined(signals: list[Signal]) -> list[Signal]:
    """A table may keep a date and its time of day in two columns. The clock then takes that date."""
    if not any(dates.is_clock(signal.value) for signal in signals):
        return signals
    days: dict[str, date] = {}
    for signal in signals:
        with suppress(Unreadable):
            at, precision = _time(signal)
            if precision == dates.DAY:
                days[signal.role.field] = max(at.date(), days.get(signal.role.field, date.min))
    joined = []
    for signal in signals:
        day = days.get(signal.role.field) or days.get(_DATED_BY.get(signal.role.field, ""))
        is_joined = day and dates.is_clock(signal.value)
        joined.append(replace(signal, value=f"{day} {signal.value}") if is_joined else signal)
    return joined


def _weigh(signal: Signal, found: Clearance) -> None:
    role = signal.role
    if is_sheet_error(signal.value):
        found.holds.append(_cause(signal, "is a spreadsheet's error", "mend the cell"))
    elif role.trust is Trust.UNKNOWN:
        _weigh_unknown(signal, found)
    else:
        _WEIGHERS[role.field](signal, found)


def _note_unreadable(signal: Signal, error: Unreadable, found: Clearance) -> None:
    if signal.role.field in ("updated", "written"):
        faults = found.faults if signal.role.field == "updated" else found.minor_faults
        faults.append(f"{error} (in {shown(signal.name)})")
    else:
        found.holds.append(_cause(signal, "is neither yes, no nor a whole time", "write one, as in 2026-03-05 14:30"))


def _weigh_unknown(signal: Signal, found: Clearance) -> None:
    if signal.role.field == "status":
        is_clear = not _restricts(signal.value)
    else:
        is_clear = _affirms(signal.value) if signal.role.field == "public" else _denies(signal.value)
    if not is_clear:
        option = option_of(signal.role.field)
        found.holds.append(
            f"the unknown column {shown(signal.name)} holds {shown(signal.value)}, which may keep the article off the "
            f"air; name the real one with --column {option}=NAME, or pass --column {option}= if there is none"
        )


def _weigh_update(signal: Signal, found: Clearance) -> None:
    found.updates.append(_time(signal))


def _weigh_written(signal: Signal, found: Clearance) -> None:
    found.written.append(_time(signal))


def _weigh_publication(signal: Signal, found: Clearance) -> None:
    """`published` and `공개` are a flag in one system and a time in the next."""
    if means(signal.value, "no") or _restricts(signal.value):
        found.holds.append(_cause(signal, "says that the article is not public", "send it again once it is"))
    elif not _affirms(signal.value) and not _is_scheduled(signal):
        found.publications.append(_time(signal))


def _weigh_schedule(signal: Signal, found: Clearance) -> None:
    if not _denies(signal.value) and not _is_scheduled(signal):
        found.publications.append(_time(signal))


def _weigh_embargo(signal: Signal, found: Clearance) -> None:
    value, is_inverted = signal.value, signal.role.field == "lifted"
    if means(value, "no" if is_inverted else "yes") or means(value, "embargoed"):
        _note_undated_embargo(signal, found)
    elif not means(value, "yes") and not _denies(value):
        try:
            found.embargoes.append(_time(signal)[0])
        except Unreadable:
            if not isinstance(value, str) or not (end := embargo_terms.end_of(value)):  # 2026. 3. 5. 10:00 이후
                raise
            found.embargoes.append(end)


def _weigh_status(signal: Signal, found: Clearance) -> None:
    is_loose = signal.role.trust is Trust.LOOSE
    value = str(signal.value).rpartition(".")[2] if is_loose else signal.value  # a webhook's event: entry.delete
    if means(value, "withdrawn"):
        found.withdrawn = True
    elif means(value, "embargoed"):
        _note_undated_embargo(signal, found)
    elif (
        _restricts(value)
        or means(value, "unsettled")
        or not (is_loose or means(value, "live") or _is_scheduled(signal))
    ):
        found.holds.append(_cause(signal, "does not say that the article may air", "write published or withdrawn"))


def _weigh_withdrawal(signal: Signal, found: Clearance) -> None:
    value = signal.value
    if means(value, "yes") or means(value, "withdrawn"):
        found.withdrawn = True
    elif not _denies(value) and not str(value).startswith("9999"):  # the last day that a database can hold
        try:
            found.updates.append(_time(signal))
        except Unreadable:
            if signal.role.trust is Trust.LOOSE or not embargo_terms.mentions_time(str(value)):
                raise
            found.is_deletion_undated = True
        found.withdrawn = True


def _weigh_draft(signal: Signal, found: Clearance) -> None:
    value = signal.value
    if not _denies(value) and (signal.role.trust is Trust.SURE or means(value, "yes") or means(value, "unready")):
        masked = replace(signal, value="…") if "password" in signal.name.lower() else signal
        found.holds.append(_cause(masked, "marks the article as a draft or as private", "send it again once it is out"))


_WEIGHERS = {
    "updated": _weigh_update,
    "written": _weigh_written,
    "published": _weigh_publication,
    "public": _weigh_publication,
    "scheduled": _weigh_schedule,
    "embargo": _weigh_embargo,
    "lifted": _weigh_embargo,
    "status": _weigh_status,
    "withdrawn": _weigh_withdrawal,
    "draft": _weigh_draft,
}


def _note_undated_embargo(signal: Signal, found: Clearance) -> None:
    found.undated_embargo = _cause(
        signal, "embargoes the article, but not until when", "give the time in its embargo field"
    )


def _is_scheduled(signal: Signal) -> bool:
    return means(signal.value, "scheduled") or (signal.role.field == "scheduled" and means(signal.value, "yes"))


def _restricts(value: object) -> bool:
    return means(value, "withdrawn") or means(value, "unready") or means(value, "embargoed")


def _affirms(value: object) -> bool:
    return means(value, "yes") or means(value, "live")


def _denies(value: object) -> bool:
    return means(value, "no") or means(value, "unrestricted")


def _time(signal: Signal) -> Time:
    if signal.role.trust is Trust.LOOSE and len(str(signal.value)) == 5:  # 52000 in "open" is no Excel date
        raise Unreadable("the value is a quantity")
    at = dates.moment(signal.value, option_of(signal.role.field), UTC if signal.role.in_utc else dates.SEOUL)
    return at, dates.precision(signal.value)


def _cause(signal: Signal, finding: str, remedy: str) -> str:
    return (
        f"{shown(signal.value)} in {shown(signal.name)} {finding}; {remedy}, "
        f"or pass --column {option_of(signal.role.field)}= if this column means something else"
    )
