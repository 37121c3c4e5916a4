"""The whole match as one table: a row for each player in each round, then one each for the ending."""

from collections.abc import Iterator

from courtside.base.files import csv_text
from courtside.blacktop.rules.ending import Ending
from courtside.blacktop.rules.state import SEATS, team_of
from courtside.blacktop.scoresheet import Scoresheet, differing

_COLUMNS = (
    *("round", "team", "player", "from", "ordered action", "ordered move", "ordered buy", "action", "bought"),
    *("location", "points", "balls", "garnets", "team score", "rack", "tokens", "candidate", "notes"),
)
_Row = dict[str, object]


def match_csv(sheet: Scoresheet) -> str:
    rows = [_round_row(sheet, number, seat) for number in sheet.standings for seat in SEATS]
    if ending := sheet.ending:
        rows += [_final_row(sheet, ending, seat) for seat in SEATS]
    return csv_text([_COLUMNS, *([row.get(column, "") for column in _COLUMNS] for row in rows)])


def _standing(sheet: Scoresheet, number: int, seat: int) -> _Row:
    state, team = sheet.standings[number], team_of(seat)
    player = state.players[seat]
    return {
        "round": number,
        "team": sheet.roster.team_name(team),
        "player": sheet.roster.names[seat],
        **{what: getattr(player, what) for what in ("location", "points", "balls", "garnets")},
        "team score": state.score(team),
        "rack": state.rack,
    }


def _round_row(sheet: Scoresheet, number: int, seat: int) -> _Row:
    row = _standing(sheet, number, seat) | {"notes": " ".join(_notes(sheet, number, seat))}
    if played := sheet.rounds.get(number):
        given, done = sheet.orders_of(number)[seat], played.orders[seat]
        row |= {
            "from": played.before.players[seat].location,
            "ordered action": given.action or "",
            "ordered move": given.move or "",
            "ordered buy": given.buy,
            "action": done.action,
            "bought": done.buy,
        }
    return row


def _notes(sheet: Scoresheet, number: int, seat: int) -> Iterator[str]:
    if played := sheet.rounds.get(number):
        yield from (f"{default.reason}." for default in played.orders[seat].defaults)
    for change in sheet.adjustments_after(number):
        if change.seat in (seat, None):
            yield f"Adjustment. {change.describe(sheet.roster)} ({change.note})."
    for words in differing(sheet.rules_after(number - 1), sheet.rules_after(number)):
        yield f"House rule changed: {words}."


def _final_row(sheet: Scoresheet, ending: Ending, seat: int) -> _Row:
    names, awards = sheet.roster.names, ending.awards
    notes = [f"Earned {award.tokens}: {award.reason}." for award in awards.earned if award.seat == seat]
    notes += [
        f"Voted for {names[vote]}." for voter, vote in ending.ballots if voter == seat and vote is not None
    ]
    notes += [f"Gave a Token to {names[receiver]}." for giver, receiver in ending.gifts if giver == seat]
    undecided = ending.candidate is None and seat in awards.candidates
    return _standing(sheet, sheet.played, seat) | {
        "round": "final",
        "garnets": sheet.final_garnets(seat),
        "tokens": ending.tokens[seat],
        "candidate": "undecided" if undecided else "yes" if seat == ending.candidate else "no",
        "notes": " ".join(notes),
    }
