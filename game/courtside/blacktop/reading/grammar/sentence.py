"""Which runs of phrases are an order, and which of those may replace an earlier one unasked."""

from itertools import pairwise

from courtside.blacktop.reading.grammar.matching import Phrase
from courtside.blacktop.reading.grammar.meaning import Claim, Said, meaning, said_by

_WILLS = {"me", "will", "wish"}
_LEADS = {*_WILLS, "take", "pick", "pause", "either", "article"}  # They must lead to a part of an order.
_BETWEEN = {*_LEADS, "change", "round", "please", "comma", "cheer", "joint", "casual"}
_FIRM = {"change", "pick", "round", "retract"}  # These show that what is beside them is meant.
COURTESIES = {*_BETWEEN, "polite", "closing", "holding"} - {*_FIRM, "pause"}
_IDIOMS = {"shoot", "balls", "no_balls", "initials"}  # People say these all day without meaning an order.
_REMARK = "this may be only a remark"


def left_over(phrases: list[Phrase]) -> Phrase | None:
    """The first phrase that has no part in an order."""
    lead: Phrase | None = None  # Such as "I will", while it waits for what it leads to.
    last: Claim | None = None
    for before, each in pairwise([Phrase("", ()), *phrases]):
        kind, claim, led_by = each.kind, meaning(each), lead.kind if lead else ""
        if kind in ("other", "ahead", "same") or (last and kind == "retract"):
            return each
        is_ball = kind in ("balls", "no_balls") and each.words[0] != "+"
        if before.kind == "action" and (is_ball or each.words[0] in ("into", "onto")):
            return each  # As in "swipe an extra ball" and "shoot into the paint".
        if each.words == ("and",) and (lead or (last and not last.values)):
            return each  # In "don't shoot and go to paint", the "don't" may cover both.
        if led_by in _WILLS and kind in ("place", "initials"):
            return lead  # As in "I want to paint".
        if led_by == "either" and claim and not (last and last.part == claim.part):
            return lead
        if claim:
            lead, last = None, claim
        elif lead and kind not in _BETWEEN:
            return lead
        elif kind in _LEADS and led_by != "either":
            lead = each
    is_heading = lead and lead.kind in ("pick", "pause") and not last
    return None if is_heading else lead


def understood(phrases: list[Phrase]) -> Said:
    """What a line with nothing left over says."""
    said = said_by(phrases)
    exclaims = len(phrases) > 2 and phrases[0].words == ("shoot",) and phrases[1].kind in ("comma", "cheer")
    if exclaims and said.corrects:  # As in "Shoot, make it paint".
        return said.doubted("“shoot” may be only an exclamation")
    if not said.claims or {"action", "move"} <= {claim.part for claim in said.claims}:
        return said
    is_saying = exclaims or any(each.kind == "saying" for each in phrases)
    return _part_alone(said._replace(offhand=is_saying), phrases)


def _part_alone(said: Said, phrases: list[Phrase]) -> Said:
    """Remarks are short, so less than a whole order must show that it is meant: "I'll jump", "wait, paint"."""
    kinds, parts = {each.kind for each in phrases}, [each for each in phrases if meaning(each)]
    if "change" not in kinds and any(a.kind == "retract" and meaning(b) for a, b in pairwise(phrases)):
        return said.doubted("this may give it, or take it back")  # As in "scratch that jump".
    if kinds & _FIRM:
        return said
    if said.given.get("buy") and any({"+", "add", "adding", "extra"} & {*each.words} for each in parts):
        said = said._replace(adds=True)
    forms = {"shoot" if each.words == ("shoot",) else each.kind for each in parts}
    around = kinds & {*COURTESIES, "pause"} - {"comma"}
    has_verb = not forms & {*_IDIOMS, "action", "place"}  # As "move to paint" and "buy 2" have.
    if around & {"casual", "article"}:
        return said._replace(offhand=True) if has_verb else said.doubted(_REMARK)
    is_meant = (
        has_verb
        or "either" in around  # It is a question anyway.
        or (not around and "initials" not in forms and len(parts) == len(said.claims))
        or (forms == {"balls"} and around <= {"joint", "please"})
        or ("me" in around and not around & {"wish", "take"})
        or ("pause" in around and not forms <= _IDIOMS)
    )
    is_led = around & {*_WILLS, "take", "joint"} or (forms, around) == ({"shoot"}, {"please"})
    if not is_meant and forms <= _IDIOMS and around and not is_led:  # As in "ok shoot" and "thanks, Mr".
        return said.doubted(_REMARK)
    return said if is_meant else said._replace(offhand=True)
