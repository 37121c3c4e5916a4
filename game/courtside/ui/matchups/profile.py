"""The profile, as the store keeps it."""

from courtside.base.text import plural
from courtside.matchups import profile_file
from courtside.matchups.profile import Profile
from courtside.matchups.program import STARTER_PROGRAM
from courtside.ui.kit.store import Kind, Replacement, Summary


def _describe(profile: Profile) -> Summary:
    parts = (
        plural(profile.points, "point"),
        plural(sum(profile.program.values()), "token"),
        plural(len(profile.history), "game"),
    )
    return Summary(
        "Match-Ups profile", ", ".join(parts), profile.history[-1].began if profile.history else None
    )


def _replacing(stored: Profile, imported: Profile) -> Replacement[Profile]:
    """An import must not be a way out of a game that is going badly."""
    if not stored.live:
        return Replacement("", stored, imported)
    warning = "Your game in progress ends as a forfeit, which is a loss."
    return Replacement(warning, stored.advanced(stored.live.forfeited()), imported.forfeiting(stored.live))


def _precious(profile: Profile) -> bool:
    return bool(profile.history or profile.lineups) or profile.program != STARTER_PROGRAM


PROFILE = Kind(
    "profile",
    profile_file.FORMAT,
    read=profile_file.profile_from,
    write=profile_file.write_profile,
    describe=_describe,
    route="matchups",
    blank=Profile,
    salvage=profile_file.salvage_profile,
    proof=profile_file.prove_profile,
    replacing=_replacing,
    precious=_precious,
)
