"""A scoresheet as JSON: a script, with what a script cannot say. Any plain script reads as a replay."""

from dataclasses import replace

from courtside.base import fields
from courtside.base.errors import InputError, at
from courtside.base.fields import Json
from courtside.base.names import clean
from courtside.blacktop.court import Location
from courtside.blacktop.hosting.ending import Ending
from courtside.blacktop.hosting.scoresheet import ADJUSTABLE, Adjustment, RuleChange, Scoresheet
from courtside.blacktop.house_rules import read_house_rules, write_house_rules
from courtside.blacktop.script import Script, read_script, write_script
from courtside.blacktop.state import SEATS

FORMAT, _VERSION = "courtside-replay", 1
LONGEST_NOTE = 300
LARGEST_ADJUSTMENT = 999


def write_replay(sheet: Scoresheet) -> Json:
    script = write_script(Script(sheet.roster, sheet.opening_rules, sheet.start, sheet.orders))
    ending = sheet.ending
    return {
        "format": FORMAT,
        "version": _VERSION,
        "title": sheet.title,
        **script,
        "rule_changes": [
            {"after": change.after, "house_rules": write_house_rules(change.rules), "note": change.note}
            for change in sheet.rule_changes
        ],
        "adjustments": [write_adjustment(adjustment) for adjustment in sheet.adjustments],
        "ending": ending and write_ending(ending),
    }


def read_replay(value: object) -> Scoresheet:
    data = fields.record(value, "a replay")
    if "format" in data:
        fields.format_version(data, FORMAT, _VERSION)
    script = read_script(data)
    title = clean(fields.string(data.get("title", ""), "the title"))
    sheet = Scoresheet(title, script.roster, script.rules, script.start, script.rounds)
    with at("rule_changes"):
        changes = tuple(map(_read_rule_change, fields.sequence(data.get("rule_changes", []), "it")))
    with at("adjustments"):
        adjustments = tuple(map(read_adjustment, fields.sequence(data.get("adjustments", []), "it")))
    if not {c.after for c in changes} | {a.after for a in adjustments} <= sheet.standings.keys():
        raise InputError("an adjustment or rule change follows a round that was not played")
    sheet = replace(sheet, rule_changes=changes, adjustments=adjustments)
    with at("ending"):
        return with_ending(sheet, data["ending"]) if "ending" in data else sheet


def read_seat(value: object, what: str = "seat") -> int:
    return fields.count(value, what, most=SEATS[-1])


def read_note(value: object) -> str:
    note = clean(fields.string(value, "the note"))
    if len(note) > LONGEST_NOTE:
        raise InputError(f"a note can have at most {LONGEST_NOTE} characters, not {len(note):,}")
    return note


def write_adjustment(change: Adjustment) -> Json:
    return {name: getattr(change, name) for name in ("after", "seat", "what", "value", "note")}


def read_adjustment(value: object) -> Adjustment:
    data = fields.record(value, "an adjustment")
    what = fields.one_of(data.get("what"), "thing to adjust", ADJUSTABLE)
    amount: int | Location
    if what == "location":
        amount = fields.one_of(data.get("value"), "location", Location)
    else:
        amount = fields.count(data.get("value"), "the amount", -LARGEST_ADJUSTMENT, LARGEST_ADJUSTMENT)
    seat = None if what == "rack" else read_seat(data.get("seat"))
    return Adjustment(
        fields.count(data.get("after"), "after"), seat, what, amount, read_note(data.get("note"))
    )


def _read_rule_change(value: object) -> RuleChange:
    data = fields.record(value, "a rule change")
    rules = read_house_rules(data.get("house_rules"))
    return RuleChange(fields.count(data.get("after"), "after"), rules, read_note(data.get("note")))


def write_ending(ending: Ending) -> Json:
    ballots, gifts = ([list(pair) for pair in pairs] for pairs in (ending.ballots, ending.gifts))
    return {"ballots": ballots, "picked": ending.picked, "gifts": gifts}


def with_ending(sheet: Scoresheet, value: object) -> Scoresheet:
    """Each vote and gift is checked against the rules as it is read."""
    if not sheet.awards:
        raise InputError("votes and gifts come after the last round")
    data, ending = fields.record(value, "the ending"), Ending(sheet.awards)
    for ballot in fields.sequence(data.get("ballots"), "ballots"):
        voter, candidate = fields.sequence(ballot, "a ballot", 2)
        ending = ending.vote(read_seat(voter), None if candidate is None else read_seat(candidate))
    if "picked" in data:
        ending = ending.pick(read_seat(data["picked"]))
    for gift in fields.sequence(data.get("gifts"), "gifts"):
        ending = ending.give(*map(read_seat, fields.sequence(gift, "a gift", 2)))
    return replace(sheet, decided=ending)
