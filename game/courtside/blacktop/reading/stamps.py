"""Reading timestamps as Discord, exporters, forms and spreadsheets write them."""

import re
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, lru_cache

from courtside.base.text import fold

DAY = 86_400
_EPOCH = date(1970, 1, 1).toordinal()
_SHEET_EPOCH = date(1899, 12, 30).toordinal()
_LONGEST = 90

_TODAY = "today heute aujourd'hui hoy hoje oggi vandaag idag dag tänään dziś dzisiaj dnes bugün сегодня "
_TODAY += "сьогодні 今日 今天 오늘"
_YESTERDAY = "yesterday gestern hier ayer ontem ieri gisteren igår går eilen wczoraj včera dün вчера вчора "
_YESTERDAY += "учора 昨日 昨天 어제"
_LINKS = "at on of um uhr à às a las la les alle ore om kl klo o i v в о de del saat t г st nd rd th er "
_LINKS += (
    "monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun "
)
_LINKS += "montag dienstag mittwoch donnerstag freitag samstag sonntag"
_DAYS_AGO = dict.fromkeys(_TODAY.split(), 0) | dict.fromkeys(_YESTERDAY.split(), 1)
_LINK_WORDS = frozenset(_LINKS.split())
_MONTHS = (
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
# Hours east of Greenwich. Google Forms writes these in place of GMT+n for some zones.
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "wet": 0, "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "jst": 9}
_ZONES |= {"ast": -4, "adt": -3, "est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6}
_ZONES |= {"pst": -8, "pdt": -7, "hst": -10, "aest": 10, "aedt": 11}

_CLOCK = re.compile(
    r"(?:(?P<before>오전|오후|上午|下午|晚上|午前|午後) ?)?(?<![\d:+])(?P<hour>\d{1,2})[:h](?P<minute>\d\d)"
    r"(?::(?P<second>\d\d)(?:[.,]\d{1,9})?)?(?!\d)(?: ?(?P<half>[ap])\.? ?m\b\.?)?"
    r"(?: ?(?:gmt|utc)?(?P<sign>[+−-])(?P<hours>\d{1,2})(?::?(?P<minutes>\d\d))?(?![\d/.-]))?"
)
_DIGITS = re.compile(r"\d[:.h]\d\d|\d\D{1,20}\d\d|\d{4}\D{1,20}\d")  # The least that a time or a date has.
_DOTTED_CLOCK = re.compile(r"(?<![\d./-])(\d{1,2})\.(\d\d)(?:\.(\d\d))?(?=$| ?[ap]m| uhr)")
_NUMERIC = re.compile(r"(?<!\d)(\d{1,4}) ?([/.年년-]) ?(\d{1,2}) ?[/.月월-] ?(\d{1,4})(?!\d)[日일]?")


@dataclass(frozen=True, slots=True)
class Stamp:
    """As much of a time as the text gives. Days are counted from 1970."""

    text: str
    day: int | None = None  # Read day first, where it could be either.
    other_day: int | None = None  # Read month first, where it could be either.
    days_ago: int | None = None
    clock: int | None = None
    precision: int = DAY
    offset: int | None = None
    day_first: bool | None = None  # What this date proves about the others in its paste.
    foreign: bool = False  # It has words that are not understood, so its day is unknown.

    @property
    def has_day(self) -> bool:
        return self.day is not None or self.days_ago is not None

    def on(self, dated: "Stamp") -> "Stamp":
        """This time of day, on the day of another stamp."""
        return replace(self, day=dated.day, other_day=dated.other_day, days_ago=dated.days_ago)

    def moment(self, pasted: int, utc_offset: int, day_first: bool) -> int | None:
        day = self.day if day_first or self.other_day is None else self.other_day
        if self.days_ago is not None:
            day = (pasted + 60 * utc_offset) // DAY - self.days_ago
        if day is None:
            return None
        return day * DAY + (self.clock or 0) - 60 * (utc_offset if self.offset is None else self.offset)


@lru_cache(maxsize=1024)
def _read(text: str) -> Stamp | None:
    rest = fold(text).replace("’", "'")
    stamp = Stamp(text)
    if ":" not in rest and not _NUMERIC.fullmatch(rest):
        rest = _DOTTED_CLOCK.sub(lambda match: ":".join(filter(None, match.groups())), rest)
    if clock := _CLOCK.search(rest):
        timed = _with_clock(stamp, clock)
        if timed is None:
            return None
        # A copy can hold the full time, meant for screen readers, straight after the short one.
        stamp, rest = timed, f"{rest[: clock.start()]} {_CLOCK.sub(' ', rest[clock.end() :])}"
    if numeric := _NUMERIC.search(rest):
        dated = _with_numbers(stamp, numeric)
        if dated is None:
            return None
        stamp, rest = dated, f"{rest[: numeric.start()]} {rest[numeric.end() :]}"
    return _with_words(stamp, re.findall(r"\d+|[^\W\d_]+(?:'hui)?", rest))


def read_stamp(text: str) -> Stamp | None:
    """The time that the whole of `text` gives."""
    text = text.strip()
    if len(text) > _LONGEST or not _DIGITS.search(text):
        return None
    return _read(re.sub(r"(?<=\d[ \u202f][AP]M)(?=[A-Z])", " ", text))


def read_cell_stamp(text: str) -> Stamp | None:
    """As `read_stamp`, or a spreadsheet's serial date, or Unix time."""
    text = text.strip()
    if re.fullmatch(r"[3-7]\d{4}(?:[.,]\d{1,20})?", text):
        day, clock = divmod(round(float(text.replace(",", ".")) * DAY), DAY)
        return Stamp(text, day + _SHEET_EPOCH - _EPOCH, clock=clock, precision=1 if clock else DAY)
    if re.fullmatch(r"[12]\d{9}(?:\d{3})?", text):
        day, clock = divmod(int(text[:10]), DAY)
        return Stamp(text, day, clock=clock, precision=1, offset=0)
    stamp = read_stamp(text)
    return None if stamp is None or (stamp.foreign and stamp.day is None) else stamp


def _with_clock(stamp: Stamp, clock: re.Match[str]) -> Stamp | None:
    hour, minute, second = int(clock["hour"]), int(clock["minute"]), int(clock["second"] or 0)
    if (clock["half"] or clock["before"]) and hour <= 12:
        hour = hour % 12 + 12 * (clock["half"] == "p" or clock["before"] in ("오후", "下午", "晚上", "午後"))
    if hour > 24 or minute > 59 or second > 60:
        return None
    offset = None
    if clock["sign"]:
        offset = (60 * int(clock["hours"]) + int(clock["minutes"] or 0)) * (1 if clock["sign"] == "+" else -1)
    precision = 1 if clock["second"] else 60
    return replace(stamp, clock=3600 * hour + 60 * minute + second, precision=precision, offset=offset)


def _with_numbers(stamp: Stamp, numeric: re.Match[str]) -> Stamp | None:
    first, second, third = int(numeric[1]), int(numeric[3]), int(numeric[4])
    if len(numeric[1]) == 4:
        day = _day(first, second, third)
        return None if day is None else replace(stamp, day=day)
    year = third + 2000 if len(numeric[4]) == 2 else third
    day, other = _day(year, second, first), _day(year, first, second)
    if day is None:
        return None if other is None else replace(stamp, day=other, day_first=False)
    if other is None:
        return replace(stamp, day=day, day_first=True)
    # No locale writes the month first with dots.
    return replace(stamp, day=day, other_day=None if other == day or numeric[2] == "." else other)


def _with_words(stamp: Stamp, words: list[str]) -> Stamp | None:
    numbers = [word for word in words if word.isdecimal()]
    month, strange = None, 0
    for word in words:
        if word in _DAYS_AGO:
            stamp = replace(stamp, days_ago=_DAYS_AGO[word])
        elif word in _months():
            month = _months()[word]
        elif word in _ZONES:
            stamp = replace(stamp, offset=60 * _ZONES[word] if stamp.offset is None else stamp.offset)
        elif not word.isdecimal() and word not in _LINK_WORDS:
            strange += 1
    if month and len(numbers) == 2:
        day, year = map(int, numbers[::-1] if len(numbers[0]) == 4 else numbers)
        stamp = replace(stamp, day=_day(year + 2000 * (year < 100), month, day), other_day=None)
    elif numbers and not (month and stamp.clock is not None):
        return None
    elif month:
        strange += 1  # A day of no known year.
    if stamp.day is not None:
        stamp = replace(stamp, days_ago=None)
    if strange > 2 or (stamp.clock is None and (strange or stamp.day is None)):
        return None
    return replace(stamp, foreign=strange > 0)


@cache
def _months() -> dict[str, int]:
    return {word: number for number, words in enumerate(_MONTHS, 1) for word in words.split()}


def _day(year: int, month: int, day: int) -> int | None:
    try:
        return date(year, month, day).toordinal() - _EPOCH if 1970 <= year <= 2999 else None
    except (ValueError, OverflowError):
        return None


def day_text(day: int) -> str:
    """As in "14 May 2025"."""
    when = date.fromordinal(day + _EPOCH)
    return f"{when.day} {_MONTHS[when.month - 1].split()[0].title()} {when.year}"
