"""The host's messages: known by name, or by their text where a paste has no names or a player quotes them."""

import re
from functools import lru_cache
from itertools import groupby

from courtside.blacktop.reading.arrivals import Arrival, without_lines
from courtside.blacktop.reading.markup import letters
from courtside.blacktop.reading.names import HOST
from courtside.blacktop.reading.posts import Line
from courtside.blacktop.reading.results import Context, Status

_TELLING = 16  # Letters enough for a line of the host's not to be said by chance.
_PLACE = "(?:paint|(?:mid|deep)(?:left|right|mid))"
# The lines of Courtside's own messages that hold game words, as `letters` leaves them. A test holds these
# to the messages themselves. A result ends a round, so what is above it is old.
_RESULT = re.compile(
    rf"youareat{_PLACE}with\d+points?\d+balls?and\d+garnets?|round\dof\dresult|rack\d+balls?"
    rf"|yourorder[a-z]+thento{_PLACE}(?:and\d+balls?bought)?"
    rf"|round\dactions(?:shoot)?swipejumporassist|round\dmoves{_PLACE}clockwiseor{_PLACE}"
)
_OTHER = re.compile(
    rf"default(?:no(?:action|move)given|noballtoshoot|novalidpick|stayingisnot|with\d+garnet|{_PLACE}isnot).*"
    rf"|for.{{1,80}}onlyafter(?:round\d|thepregameround)|thehostsadjustment.*|houserulechangedafterround.*"
    rf"|thecourtclockwise|{_PLACE}{{7}}|abasketisworth\d.*|firstsendthehostyour.*|thenineachof\drounds.*"
    rf"|reminderstillwaitingon.*|yourpointsearn\d.*|clockwiserunsfromthepaintto{_PLACE}"
    r"|shootspendsaball.*|swipetakestheballs.*|jumpblockstheirshots.*|assistmakesateammates.*"
)


def leave_out_host(arrivals: list[Arrival], context: Context) -> None:
    posted = _posted_lines(tuple(context.posted))
    for _, same in groupby(arrivals, key=lambda arrival: arrival.paste.id):
        paste = list(same)
        echoes = _echoes([line for arrival in paste for line in arrival.post.lines if line.whole], posted)
        for arrival in paste:
            echoed = [line for line in arrival.post.lines if line.number in echoes]
            own = [line for line in arrival.post.lines if line.whole and line.number not in echoes]
            stranger = arrival.who is None and not any(line.said.claims for line in own)
            if arrival.who == HOST or (echoed and (not own or stranger)):
                arrival.status = Status.HOST
                arrival.is_result = any(_RESULT.fullmatch(line.whole) for line in echoed)
            elif echoed:
                without_lines(arrival, echoes)


def _echoes(lines: list[Line], posted: frozenset[str]) -> set[int]:
    known = [False, *(line.letters in posted or line.whole in posted for line in lines), False]
    return {
        line.number
        for index, line in enumerate(lines, 1)
        if (known[index] and (known[index - 1] or known[index + 1] or _is_telling(line)))
        or _RESULT.fullmatch(line.whole)
        or _OTHER.fullmatch(line.whole)
    }


@lru_cache(maxsize=4)
def _posted_lines(posted: tuple[str, ...]) -> frozenset[str]:
    return frozenset(letters(line) for text in posted for line in text.split("\n")) - {""}


def _is_telling(line: Line) -> bool:
    """A player may send the host's example of an order word for word, so a plain order never is."""
    plain = line.said.claims and not any(claim.doubt for claim in line.said.claims)
    return len(line.whole) >= _TELLING and not plain
