"""The profile, as the store keeps it."""

from courtside.base.text import plural
from courtside.matchups.profile import (
    FORMAT,
    Profile,
    merged,
    profile_from,
    prove_profile,
    salvage_profile,
    write_profile,
)
from courtside.matchups.program import STARTER_PROGRAM
from courtside.ui.kit.store import Kind, Summary


def _describe(profile: Profile) -> Summary:
    parts = (
        f"rating {profile.rating}",
        plural(profile.points, "point"),
        plural(sum(profile.program.values()), "token"),
        plural(len(profile.history), "game"),
    )
    last = profile.history.last
    return Summary("Match-Ups profile", ", ".join(parts), last.began if last else None)


def _precious(profile: Profile) -> bool:
    return bool(profile.history or profile.lineups) or profile.program != STARTER_PROGRAM


PROFILE = Kind(
    "profile",
    FORMAT.name,
    read=profile_from,
    write=FORMAT.text,
    describe=_describe,
    route="matchups",
    blank=Profile,
    salvage=salvage_profile,
    proof=prove_profile,
    merge=merged,
    shelve=Profile.shelved,
    whole=write_profile,
    precious=_precious,
)
