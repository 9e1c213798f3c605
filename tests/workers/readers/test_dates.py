from datetime import datetime

import pytest

from workers.readers.dates import DAY, EXACT, MINUTE, SEOUL, moment, precision
from workers.readers.limits import Unreadable


@pytest.mark.parametrize(
    "spelling",
    [
        "2026-03-05T14:30:00+09:00",
        "2026-03-05T05:30:00.000Z",
        "2026-03-05 14:30",
        "2026/3/5 2:30 PM",
        "2026. 3. 5. 오후 2:30",
        "2026-03-05 PM 2:30:00",
        "입력 2026.03.05. (목) 14:30",
        "2026년 3월 5일 목요일 오후 2시 30분",
        "26년 3월 5일 오후 2시 반",
        "2026-03-05 14:30 KST",
        "2026-03-05 14:30 GMT+9",
        "2026-03-05 05:30:00 UTC",
        "202603051430",
        "20260305143000",
        "20260305T143000+0900",
        "Thu, 05 Mar 2026 14:30:00 +0900",
        "Thu, 05 Mar 26 00:30:00 EST",
        "목, 05 3월 2026 14:30:00 +0900",
        "Thu Mar 05 2026 14:30:00 GMT+0900 (한국 표준시)",
        "March 5, 2026 2:30 pm",
        "1772688600",
        "1772688600000",
        "46086.6041666667",
        "２０２６-０３-０５ １４:３０",
    ],
)
def test_usual_spellings_give_the_same_time(spelling):
    assert moment(spelling, "embargo") == datetime(2026, 3, 5, 14, 30, tzinfo=SEOUL)


@pytest.mark.parametrize(
    ("spelling", "day", "hour"),
    [
        ("20260305", 5, 0),
        ("2026년 3월 5일", 5, 0),
        ("25/03/2026", 25, 0),
        ("2026.3.5 오전 12:00", 5, 0),
        ("2026.3.5 오후 12:00", 5, 12),
        ("2026년 3월 5일 정오", 5, 12),
        ("2026년 3월 5일 24시", 6, 0),
    ],
)
def test_midnight_and_noon_are_in_seoul(spelling, day, hour):
    assert moment(spelling, "embargo") == datetime(2026, 3, day, hour, tzinfo=SEOUL)


@pytest.mark.parametrize(
    "spelling",
    [
        "03/05/2026",
        "26.03.05",
        "14:30",
        "3월 5일",
        "2026-03",
        "2026",
        "3시간 전",
        "2026-02-30",
        "Jan 5 2035 10:00 +9999",
        "2026-03-05 14:30 CST",
    ],
)
def test_a_partial_or_ambiguous_time_is_refused(spelling):
    with pytest.raises(Unreadable):
        moment(spelling, "embargo")


@pytest.mark.parametrize(
    ("expected", "values"),
    [
        (DAY, ["2026-03-05", "20260305", "2026년 3월 5일", "5 Mar 2026", "46086", datetime(2026, 3, 5, tzinfo=SEOUL)]),
        (MINUTE, ["2026-03-05 00:00", "2026-03-05T14:30+09:00", "202603051430", "2026. 3. 5. 오후 2시", "46086.5"]),
        (EXACT, ["2026-03-05 14:30:00", "20260305T143000Z", "1772688600", "Thu, 05 Mar 2026 14:30:00 +0900"]),
    ],
)
def test_a_time_is_as_precise_as_it_is_written(expected, values):
    assert [precision(value) for value in values] == [expected] * len(values)
