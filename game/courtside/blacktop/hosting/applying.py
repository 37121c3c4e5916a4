"""Checking each step of a match's log, and carrying it out."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from courtside.base import fields
from courtside.base.errors import IllegalError, InputError
from courtside.base.fields import Json
from courtside.base.names import clean
from courtside.base.text import listed
from courtside.blacktop import formats
from courtside.blacktop.formats import read_order
from courtside.blacktop.hosting.match import (
    LONGEST_ROUND,
    SHORTEST_ROUND,
    Match,
    Window,
    round_name,
    with_names,
)
from courtside.blacktop.reading import (
    PARTS,
    Choice,
    Inbox,
    read_timing,
    read_value,
    value_label,
)
from courtside.blacktop.rules.house_rules import read_house_rules
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import ROUNDS, SEATS, Roster
from courtside.blacktop.scoresheet import differing

_LAST_TIME = 10**11
_DAY_MINUTES = 24 * 60


class Done(NamedTuple):
    """The match after a step, the step in words, and the round in which it shows."""

    match: Match
    words: str
    round: int | None = None


def apply(match: Match | None, step: Json) -> Done:
    kind = fields.string(step.get("step"), "step")
    fields.count(step.get("at"), "at", most=_LAST_TIME)
    if (match is None) != (kind == "create"):
        raise InputError("a log must begin with the step that creates the match, and have only one")
    if match is None:
        return _create(step)
    if kind not in _STEPS:
        raise InputError(f"unknown step {fields.shown(kind)}")
    return _STEPS[kind](match, step)


def _strings(value: object, what: str, length: int | None = None) -> tuple[str, ...]:
    return tuple(fields.string(item, what) for item in fields.sequence(value, what, length))


def _named(match: Match, title: str, roster: Roster, step: Json) -> Match:
    usernames = [
        _strings(names, "usernames") for names in fields.sequence(step.get("usernames"), "usernames", 8)
    ]
    bots = frozenset(
        formats.read_seat(seat, "a bot") for seat in fields.sequence(step.get("bots", []), "bots")
    )
    match = replace(match, bots=bots, seed=fields.count(step.get("seed", 0), "seed"))
    # Made again from its cleaned names: those that an old save told apart by a hidden mark must still open.
    roster = Roster(roster.names, roster.team_names)
    return with_names(match, title, roster, usernames, _strings(step.get("hosts"), "hosts"))


def _with_length(match: Match, step: Json) -> Match:
    if step.get("length") is None:
        return match
    length = fields.count(step["length"], "length")
    return replace(match, round_length=length and read_length(length))


def read_length(seconds: int) -> int:
    if not SHORTEST_ROUND <= seconds <= LONGEST_ROUND:
        raise InputError("a round lasts from 2 minutes to 48 hours")
    return seconds


def read_times(times: Json) -> Window:
    opened, deadline = (
        None if times.get(key) is None else fields.count(times[key], key, most=_LAST_TIME)
        for key in ("opened", "deadline")
    )
    if opened is not None and deadline is not None and deadline <= opened:
        raise InputError("the deadline must be after the round opens")
    return Window(opened=opened, deadline=deadline)


def _create(step: Json) -> Done:
    sheet, started = formats.read_replay(step.get("sheet")), fields.flag(step.get("started"), "started")
    if not started and (sheet.played or sheet.adjustments):
        raise InputError("a match that has not started cannot have rounds behind it")
    match = _with_length(Match(sheet, started), step)
    return Done(_named(match, sheet.title, sheet.roster, step), "Created the match")


def _set_up(match: Match, step: Json) -> Done:
    first, second = _strings(step.get("teams"), "teams", 2)
    roster = Roster(_strings(step.get("names"), "names"), (first, second))
    match = _named(match, fields.string(step.get("title"), "title"), roster, step)
    start, garnets = match.sheet.start, fields.sequence(step.get("garnets"), "garnets", len(SEATS))
    pairs = zip(start.players, garnets, strict=True)
    players = tuple(replace(player, garnets=fields.count(count, "garnets")) for player, count in pairs)
    if match.sheet.orders and players != start.players:
        raise IllegalError("starting garnets are fixed once a round is resolved; make an adjustment instead")
    sheet = replace(match.sheet, start=replace(start, players=players))
    return Done(replace(match, sheet=sheet), "Changed the teams and players")


def _open(match: Match, step: Json) -> int:
    number = fields.count(step.get("round"), "round", most=ROUNDS)
    if number != match.open_round:
        raise IllegalError(f"{round_name(number)} is not open for orders")
    return number


def _with_inbox(match: Match, number: int, inbox: Inbox, words: str) -> Done:
    return Done(match.with_window(number, replace(match.window(number), inbox=inbox)), words, number)


def _paste(match: Match, step: Json) -> Done:
    number = _open(match, step)
    onto = None if step.get("onto") is None else formats.read_seat(step["onto"], "onto")
    offset = fields.count(step.get("utc_offset"), "utc_offset", -_DAY_MINUTES, _DAY_MINUTES)
    text, label = fields.string(step.get("text"), "text"), clean(fields.string(step.get("label"), "label"))
    inbox = match.window(number).inbox.paste(text, int(step["at"]), offset, onto, label, *read_timing(step))
    whose = "" if onto is None else f" for {match.sheet.roster.names[onto]}"
    return _with_inbox(match, number, inbox, f"Read {label or 'a paste'}{whose}")


def _by_hand(match: Match, step: Json) -> Done:
    number = _open(match, step)
    inbox, words = match.window(number).inbox, []
    for entry in fields.sequence(step.get("parts"), "parts"):
        seat, part, value = fields.sequence(entry, "a part", 3)
        seat, part = formats.read_seat(seat), fields.one_of(part, "part", PARTS)
        value = read_value(part, value)
        if seat in match.bots:
            raise IllegalError(f"{match.sheet.roster.names[seat]} is a bot, and gives its own orders")
        inbox = inbox.by_hand(seat, part, value, int(step["at"]))
        words.append(f"Set {match.sheet.roster.names[seat]}'s order: {value_label(part, value)}")
    return _with_inbox(match, number, inbox, words[0] if len(words) == 1 else "Filled in orders")


def _remove(match: Match, step: Json) -> Done:
    number = _open(match, step)
    inbox = match.window(number).inbox.remove(fields.count(step.get("entry"), "entry"))
    return _with_inbox(match, number, inbox, "Removed a paste")


def _choose(match: Match, step: Json) -> Done:
    number, label = _open(match, step), fields.string(step.get("label"), "label")
    decisions = tuple(
        (fields.string(key, "a decision"), None if value is None else fields.string(value, "a decision"))
        for key, value in fields.mapping(step.get("decisions"), "decisions").items()
    )
    inbox = match.window(number).inbox.choose(Choice(label, decisions))
    return _with_inbox(match, number, inbox, f"Chose “{label}”")


def _schedule(match: Match, step: Json) -> Done:
    number = _open(match, step)
    window = replace(read_times(step), inbox=match.window(number).inbox)
    match = _with_length(match, step).with_window(number, window)
    return Done(match, f"Set the times of {round_name(number)}")


def _resolve(match: Match, step: Json) -> Done:
    number, sheet = _open(match, step), match.sheet
    orders = tuple(map(read_order, fields.sequence(step.get("orders"), "orders", len(SEATS))))
    if number:
        match = replace(match, sheet=replace(sheet, orders=(*sheet.orders, orders)))
    else:
        match = replace(match.corrected(0, dict(enumerate(orders))), started=True)
    now, timed = int(step["at"]), match.round_length and number < ROUNDS
    times = {"opened": now, "deadline": now + match.round_length if timed else None}
    window = read_times(times | fields.mapping(step.get("next", {}), "next"))
    return Done(match.with_window(number + 1, window), f"Resolved {round_name(number)}", number)


def order_words(order: Order) -> str:
    parts = [value_label(part, getattr(order, part)) for part in PARTS if getattr(order, part)]
    return ", ".join(parts) or "no order"


def _noted(words: str, note: str) -> str:
    return f"{words}. Note: {note}" if note else words


def _correct(match: Match, step: Json) -> Done:
    number, sheet = fields.count(step.get("round"), "round"), match.sheet
    if not match.resolved(number):
        raise IllegalError(f"{round_name(number)} has not been resolved")
    given, orders, words = match.orders_of(number), {}, []
    for entry in fields.sequence(step.get("orders"), "orders"):
        seat, order = fields.sequence(entry, "a corrected order", 2)
        seat, order = formats.read_seat(seat), read_order(order)
        words.append(
            f"{sheet.roster.names[seat]} from “{order_words(given[seat])}” to “{order_words(order)}”"
        )
        orders[seat] = order
    summary = _noted(f"Corrected {round_name(number)}: {listed(words)}", formats.read_note(step.get("note")))
    match = replace(match.corrected(number, orders), corrections=match.corrections | {number})
    return Done(match, summary, number)


def _adjust(match: Match, step: Json) -> Done:
    change, sheet = formats.read_adjustment(step), match.sheet
    if not match.started or change.after != sheet.played:
        raise IllegalError("an adjustment follows the latest resolved round")
    if not change.note:
        raise InputError("an adjustment needs a note that says why")
    if change.applied(sheet.state) == sheet.state:
        raise InputError("that adjustment would change nothing")
    if (made := change.within(sheet.state)).asked:
        raise IllegalError(f"you cannot take {-made.asked} from {-int(made.value)}")
    words = _noted(f"Adjusted after {round_name(change.after)}. {change.describe(sheet.roster)}", change.note)
    return Done(replace(match, sheet=sheet.adjusted(change)), words)


def _change_rules(match: Match, step: Json) -> Done:
    sheet, rules = match.sheet, read_house_rules(step.get("house_rules"))
    note, changes = formats.read_note(step.get("note")), differing(match.sheet.rules, rules)
    if not changes:
        raise InputError("those are the house rules already in force")
    changed = sheet.with_rules(rules, note)
    return Done(replace(match, sheet=changed), _noted(f"Changed the house rules: {'. '.join(changes)}", note))


def _decide(match: Match, step: Json) -> Done:
    sheet, before = formats.with_ending(match.sheet, step), match.sheet.ending
    after, names = sheet.ending, sheet.roster.names
    assert before
    assert after
    if cast := [ballot for ballot in after.ballots if ballot not in before.ballots]:
        voter, choice = cast[0]
        words = f"{names[voter]} " + ("abstained" if choice is None else f"voted for {names[choice]}")
    elif after.picked is not None and after.picked != before.picked:
        words = f"Picked {names[after.picked]} as the Elimination Candidate"
    elif len(after.gifts) > len(before.gifts):
        words = "{} gave a Token to {}".format(*(names[seat] for seat in after.gifts[-1]))
    else:
        words = "Changed the ending"
    return Done(replace(match, sheet=sheet), words, ROUNDS + 1)


_STEPS: dict[str, Callable[[Match, Json], Done]] = {
    "set-up": _set_up,
    "paste": _paste,
    "by-hand": _by_hand,
    "remove": _remove,
    "choose": _choose,
    "schedule": _schedule,
    "resolve": _resolve,
    "correct": _correct,
    "adjust": _adjust,
    "change-rules": _change_rules,
    "decide": _decide,
}
