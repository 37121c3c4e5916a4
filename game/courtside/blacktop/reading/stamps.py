"""Reading times as Discord, exporters, forms and spreadsheets write them."""

import re
import time
from bisect import bisect_left
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from courtside.base.text import fold
from courtside.blacktop.reading.inbox import ClockChanges, Paste

DAY = 86_400
_EPOCH = date(1970, 1, 1).toordinal()
_SHEET_EPOCH = date(1899, 12, 30).toordinal()

_TODAY = (
    "today heute aujourd'hui hoy hoje oggi vandaag idag dag tänään dziś dzisiaj dnes bugün сегодня сьогодні"
)
_YESTERDAY = (
    "yesterday gestern hier ayer ontem ieri gisteren igår går eilen wczoraj včera dün вчера вчора учора"
)
_DAYS_AGO = dict.fromkeys(f"{_TODAY} 今日 今天 오늘".split(), 0) | dict.fromkeys(
    f"{_YESTERDAY} 昨日 昨天 어제".split(), 1
)
_LINKS = "at on of um uhr à às a las la les alle ore om kl klo o i v в о de del saat t г st nd rd th er"
_LINK_WORDS = frozenset(_LINKS.split())
_MONTH_NAMES = (
    "january jan januar janvier janv enero ene janeiro gennaio januari января",
    "february feb februar février févr febrero fevereiro febbraio februari февраля",
    "march mar märz mars marzo março maart марта",
    "april apr avril avr abril abr aprile апреля",
    "may mai mayo maio maggio mei maj мая",
    "june jun juni juin junio junho giugno июня",
    "july jul juli juillet juil julio julho luglio июля",
    "august aug août agosto ago augustus августа",
    "september sep sept septembre septiembre setembro settembre сентября",
    "october oct oktober okt octobre octubre outubro ottobre октября",
    "november nov novembre noviembre novembro ноября",
    "december dec dezember dez décembre déc diciembre dic dezembro dicembre декабря",
)
_MONTHS = {word: number for number, words in enumerate(_MONTH_NAMES, 1) for word in words.split()}
# Hours east of Greenwich. Google Forms writes these in place of GMT+n for some zones.
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "wet": 0, "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "jst": 9}
_ZONES |= {"ast": -4, "adt": -3, "est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6}
_ZONES |= {"pst": -8, "pdt": -7, "hst": -10, "aest": 10, "aedt": 11}
_HALVES = "오전|上午|凌晨|早上|午前|오후|下午|晚上|午後"
_AFTERNOON = ("p", "오후", "下午", "晚上", "午後", "م", "μ")

_CLOCK = re.compile(
    rf"(?:(?P<before>{_HALVES}) ?)?(?<![\d:+])(?P<hour>\d\d?)(?::| ?h ?)(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d)(?:[.,]\d{1,9})?)?(?=\D|$|\d{4}\D)"
    rf"(?: ?(?P<half>[ap]\.? ?m\.?|{_HALVES}|[صم]|[πμ]\.μ\.))?"
    r"(?: ?(?:gmt|utc)? ?(?P<sign>[+−-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?(?![\d/.-]))?"
)
_DOTTED_CLOCK = re.compile(r"(?<![\d./-])(\d\d?)\.(\d\d)(?:\.(\d\d))?(?=$| ?[ap]m| uhr)")
_NUMERIC = re.compile(
    r"(?<!\d)(\d{1,4}) ?([/.年년-]) ?(\d\d?) ?[/.月월-] ?(\d{1,4})(?!\d)[日일]?(?: ?(?:.曜日|.요일|星期.))?"
)
_WEEKDAY = re.compile(r"^[^\W\d]+(?:-feira)?[,.]? (?=(?:the |den )?\d|\w+\.? \d)")


class Stamp(NamedTuple):
    """As much of a time as the text gives. Days are counted from 1970."""

    text: str
    day: int | None = None  # Read day first, where it could be either.
    other_day: int | None = None  # Read month first, where it could be either.
    days_ago: int | None = None
    day_first: bool | None = None  # What this date proves about the others in its paste.
    offset: int | None = None
    unknown: int = 0  # The words of it that are not understood. With any, it gives no time.
    clock: int | None = None
    precision: int = DAY

    @property
    def has_day(self) -> bool:
        return self.day is not None or self.days_ago is not None

    def on(self, dated: "Stamp") -> "Stamp":
        """This time of day, on the day of another stamp."""
        return dated._replace(text=self.text, clock=self.clock, precision=self.precision)

    def moment(self, paste: Paste, day_first: bool) -> int | None:
        day = self.day if day_first or self.other_day is None else self.other_day
        if self.days_ago is not None:
            day = (paste.at + 60 * paste.utc_offset) // DAY - self.days_ago
        if day is None or self.unknown:
            return None
        local, offset = day * DAY + (self.clock or 0), paste.utc_offset
        for changed, before in paste.clock_changes:
            offset = before if local - 60 * offset < changed else offset
        return local - 60 * (offset if self.offset is None else self.offset)


def local_clock_changes(since: int, until: int) -> ClockChanges:
    """When this machine's clocks changed, as `Inbox.paste` takes it."""
    changes = []
    for end in range(until, since, -7 * DAY):
        week = range(end - 7 * DAY, end + 1)
        before = time.localtime(week[0]).tm_gmtoff
        if before != time.localtime(end).tm_gmtoff:
            changed = week[bisect_left(week, True, key=lambda at: time.localtime(at).tm_gmtoff != before)]
            changes.append((changed, before // 60))
    return tuple(changes)


def read_stamp(text: str) -> Stamp | None:
    """The time that the whole of `text` gives, if it looks like one."""
    text = text.strip()
    if not 4 <= len(text) <= 100:
        return None
    # Dates repeat and so do times of day, but not both together, so each is cached by itself.
    cut = text.rfind(" ", 0, max(0, text.find(":"))) + 1 if text.isascii() else 0
    timed = _read_clock(text[cut:])
    if not timed:
        dated = _read_date(text)
        return dated._replace(text=text) if dated.day is not None and not dated.unknown else None
    rest, full, clock, precision, offset = timed
    dated = full or _read_date(text[:cut] + rest)
    return Stamp(
        text, *dated[1:5], dated.offset if offset is None else offset, dated.unknown, clock, precision
    )


@lru_cache(maxsize=4096)
def _read_clock(text: str) -> tuple[str, Stamp | None, int, int, int | None] | None:
    """The words around a time of day, any full date that follows, and its seconds, precision and offset."""
    text = fold(text)
    if ":" not in text and not _NUMERIC.fullmatch(text):
        text = _DOTTED_CLOCK.sub(lambda match: ":".join(filter(None, match.groups())), text)
    if not (clock := _CLOCK.search(text)):
        return None
    hour, minute, second = int(clock["hour"]), int(clock["minute"]), int(clock["second"] or 0)
    if hour > 24 or minute > 59 or second > 60:
        return None
    if (half := clock["half"] or clock["before"]) and hour <= 12:
        hour = hour % 12 + 12 * half.startswith(_AFTERNOON)
    offset = 60 * int(clock["hours"] or 0) + int(clock["minutes"] or 0)
    after, full = text[clock.end() :], None
    # A copy can hold the full time, meant for screen readers, straight after the short one.
    if (again := _CLOCK.search(after)) and again.group("hour", "minute") == clock.group("hour", "minute"):
        after, full = "", _read_date(f"{after[: again.start()]} {after[again.end() :]}")
    return (
        f"{text[: clock.start()]} {after}",
        full if full and full.has_day and not full.unknown else None,
        3600 * hour + 60 * minute + second,
        1 if clock["second"] else 60,
        {"+": offset, None: None}.get(clock["sign"], -offset),
    )


def read_cell_stamp(text: str) -> Stamp | None:
    """As `read_stamp`, or a spreadsheet's serial date, or Unix time."""
    if re.fullmatch(r"[3-7]\d{4}(?:[.,]\d{1,20})?", text):
        day, clock = divmod(round(float(text.replace(",", ".")) * DAY), DAY)
        return Stamp(text, day + _SHEET_EPOCH - _EPOCH, clock=clock, precision=1 if clock else DAY)
    if re.fullmatch(r"[12]\d{9}(?:\d{3})?", text):
        day, clock = divmod(int(text[:10]), DAY)
        return Stamp(text, day, offset=0, clock=clock, precision=1)
    return read_stamp(text)


@lru_cache(maxsize=1024)
def _read_date(text: str) -> Stamp:
    """All of a stamp but its time of day."""
    stamp, text = Stamp(""), fold(text).replace("’", "'")
    if re.search(r"\d{4}", text) and text.partition(" ")[0].strip(",.") not in _MONTHS:
        text = _WEEKDAY.sub("", text)
    if numeric := _NUMERIC.search(text):
        stamp, text = _numeric_date(numeric), f"{text[: numeric.start()]} {text[numeric.end() :]}"
    words = re.findall(r"\d+|[^\W\d_]+(?:'hui)?", text)
    numbers = [word for word in words if word.isdecimal()]
    month = next((_MONTHS[word] for word in words if word in _MONTHS), None)
    if month and len(numbers) == 2:
        day, year = map(int, numbers[::-1] if len(numbers[0]) == 4 else numbers)
        stamp = Stamp("", _day(year, month, day))
        words = [word for word in words if word not in _MONTHS and word not in numbers]
    for word in words:
        if word in _DAYS_AGO:
            stamp = stamp._replace(days_ago=_DAYS_AGO[word] if stamp.day is None else None)
        elif word in _ZONES:
            stamp = stamp._replace(offset=60 * _ZONES[word])
        elif word not in _LINK_WORDS:
            stamp = stamp._replace(unknown=stamp.unknown + 1)
    impossible = stamp.day is None and (numeric or month)
    return stamp._replace(unknown=stamp.unknown or 1) if impossible else stamp


def _numeric_date(numeric: re.Match[str]) -> Stamp:
    first, second, third = int(numeric[1]), int(numeric[3]), int(numeric[4])
    if len(numeric[1]) == 4:
        return Stamp("", _day(first, second, third))
    day, other = _day(third, second, first), _day(third, first, second)
    if day is None or other is None:
        return Stamp("", day or other, day_first=None if day == other else other is None)
    # No locale writes the month first with dots.
    return Stamp("", day, None if other == day or numeric[2] == "." else other)


def _day(year: int, month: int, day: int) -> int | None:
    year += 2000 * (year < 100)
    try:
        return date(year, month, day).toordinal() - _EPOCH if 1971 <= year <= 2199 else None
    except (ValueError, OverflowError):
        return None


def day_text(day: int) -> str:
    """As in "14 May 2025"."""
    when = date.fromordinal(day + _EPOCH)
    return f"{when.day} {_MONTH_NAMES[when.month - 1].split()[0].title()} {when.year}"
