"""A match's posts as they would go out now, the address that their links lead to, and how Discord shows them."""

import re
from collections.abc import Mapping
from dataclasses import replace

from courtside.base.markup import Child, Html, call, el
from courtside.blacktop.hosting import posts, stories
from courtside.blacktop.hosting.discord import without_secrets
from courtside.blacktop.hosting.posts import Post
from courtside.blacktop.seats import read_site
from courtside.ui.blacktop.desk.hosted import ENDING, OPENING, RECAP, RULES, Desk
from courtside.ui.kit.forms import Field, Form, Values
from courtside.ui.kit.icons import icon
from courtside.ui.kit.page import Page
from courtside.ui.kit.saves import SETTING
from courtside.ui.kit.times import shown_time
from courtside.ui.kit.widgets import button, notice

_NAMES = {RULES: "rules", OPENING: "opening", ENDING: "final", RECAP: "recap"}
# Each place that was found to be up to date, with all that this rests on. It outlives the screen, since each
# screen would otherwise write every message of the match again.
_current: dict[tuple[str, int], tuple[object, object]] = {}


class Messages:
    """A place is a round's number, or one of RULES, OPENING, ENDING and RECAP."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._page = desk, desk.page
        self._basis: object = None
        self._written: dict[tuple[int, str], list[Post]] = {}

    def at(self, place: int) -> list[Post]:
        """None, if the match has not got there."""
        return self._posts(place, public_site(self._page))

    def find(self, place: int, key: str) -> Post | None:
        return next((post for post in self.at(place) if post.key == key), None)

    def sent(self, post: Post) -> str | None:
        return self._desk.record.sent.get(post.key)

    def changed(self, post: Post) -> bool:
        sent = self.sent(post)
        return sent is not None and posts.outdated(sent, post.text)

    def is_out(self, post: Post) -> bool:
        return self.sent(post) is not None and not self.changed(post)

    def waiting(self, place: int) -> list[Post]:
        return [post for post in self.at(place) if not self.is_out(post)]

    def unsent(self) -> dict[int, int]:
        """How many posts of each resolved round have never gone out. It writes none, so any screen can ask."""
        record, match = self._desk.record, self._desk.match
        if record.keys:  # The seats have told the players, so messages are the host's choice.
            return {}
        # A round that came with the match, as the sample's do, has nothing to send.
        given = record.log.entries[0].match
        counts = {
            number: sum(key not in record.sent for key in posts.keys_after(match, number))
            for number in match.sheet.standings
            if match.resolved(number) and not given.resolved(number)
        }
        return {number: count for number, count in counts.items() if count}

    def mark(self, key: str, text: str) -> None:
        """`text` has gone out; an empty one takes the mark off. The match is exported, so it keeps no link."""
        self._desk.change(lambda record: record.with_sent(key, without_secrets(text)))

    def outdated(self) -> list[int]:
        """The places that have a message which has changed since it went out."""
        begun = {key.partition(":")[0] for key in self._desk.record.sent}
        places = (place for place in range(RULES, RECAP + 1) if _NAMES.get(place, str(place)) in begun)
        return list(filter(self._outdated, places))

    def _outdated(self, place: int) -> bool:
        match, sheet = self._desk.match, self._desk.sheet
        if not match.resolved(max(place, sheet.start.played)):
            return any(map(self.changed, self.at(place)))
        prefix = _NAMES.get(place, str(place))
        sent = [item for item in self._desk.record.sent.items() if item[0].startswith(prefix)]
        played = sheet.orders[: max(0, place - sheet.start.played)]
        rulings = (sheet.opening_rules, sheet.rule_changes, sheet.adjustments, match.unplaced)
        cast = (sheet.roster, match.people, match.bots, match.departures, match.round_length)
        basis = (sent, sheet.title, cast, sheet.start, played, rulings)
        live, deadline = place == sheet.played, match.window(place + 1).deadline
        known = _current.get((self._desk.id, place))
        if known and known[0] == basis and (not live or known[1] == (live, deadline)):
            return False
        # Packing links is the slow part, and those of a closed round say nothing that its words do not.
        if any(map(self.changed, self.at(place) if live or place == OPENING else self._posts(place, ""))):
            return True
        _current[self._desk.id, place] = basis, (live, deadline)
        return False

    def _posts(self, place: int, site: str) -> list[Post]:
        match = self._desk.match
        deadline = match.window(match.open_round or 0).deadline
        basis = replace(match, windows={}), deadline, bool(self._desk.record.keys)  # No paste changes a post.
        if basis != self._basis:
            self._basis, self._written = basis, {}
        if (place, site) not in self._written:
            self._written[place, site] = self._write(place, site)
        return self._written[place, site]

    def _write(self, place: int, site: str) -> list[Post]:
        match, sandbox = self._desk.match, self._desk.record.sandbox
        if place == RULES:
            return stories.rules_post(match, sandbox=sandbox)
        if place == RECAP:
            return stories.recap(match.sheet, match.departures, sandbox=sandbox) if match.sheet.ending else []
        rules_site, site = (
            site,
            "" if self._desk.record.keys else site,
        )  # One live link serves the whole match.
        if place == OPENING:
            seats = posts.invitations(match, site=site, sandbox=sandbox)
            return (
                posts.opening(match, sandbox=sandbox, site=rules_site)
                + seats
                + posts.departures(match, None, sandbox=sandbox)
            )
        if place == ENDING:
            return posts.final(match, sandbox=sandbox, site=site)
        if not match.resolved(place):
            return []
        return posts.after_round(match, place, sandbox=sandbox, site=site)


_SITE = f"{SETTING}public-address"
_LOCAL = re.compile(
    r"(?!https?://)|https?://("
    r"[^./]+|\[.*\]|[^/]*\.(localhost|local|lan|internal)|(0|10|127|169\.254|192\.168|172\.(1[6-9]|2\d|3[01]))"
    r"(\.\d+)+)(:\d+)?/"
)


def public_site(page: Page) -> str:
    """Without one, messages have no links."""
    return (page.saves.get(_SITE) or "") if _LOCAL.match(page.address) else page.address


def address_line(page: Page) -> Child:
    if not _LOCAL.match(page.address):
        return None
    if site := public_site(page):
        change = button("Change", call(_ask, page), kind="quiet", aria_label="Change the public address")
        return el("div.row.spread.address", el("p.muted.small", f"Links lead to {site}"), change)
    words = el("p", "Players cannot open this page's address, so messages have no links to their seats.")
    return notice(el("div.address", words, button("Give the public address", call(_ask, page))))


def _ask(page: Page) -> None:
    def fields() -> Mapping[str, Field]:
        hint = "Where anyone can open Courtside. Leave it empty for messages without links."
        return {"site": Field("Public address", public_site(page), _read, hint=hint)}

    def build(values: Values) -> str:
        return str(values["site"])

    def save(site: str) -> None:
        page.saves.put(_SITE, site)
        page.close_dialog()

    def view() -> Child:
        filled = form.read()
        field = filled.field("site", placeholder="https://", autofocus=True)
        return filled.form(call(save), field, el("div.row", filled.button("Save")))

    form = Form(page, "public-address", fields, build)
    page.open_dialog("Links for the players", view)


def _read(text: str) -> str:
    return read_site(text) if text.strip() else ""


_PIECES = re.compile(r"\\(.)|(\*\*)|<t:(\d{1,11}):F> \(<t:\d+:R>\)|([^\\*<]+|.)")
_LINE_STYLES = {"## ": "title", "### ": "subtitle", "-# ": "small", "- ": "item"}
_LINK = re.compile(r"https?://(\S*#/\w+/)\S*")


def preview_line(line: str) -> Html:
    # Links are cut short: a seat's link holds its secrets, and the desk may be on a stream.
    if link := _LINK.fullmatch(line):
        return el("p.small", icon("link"), f" {link[1]}…")
    if line.startswith(("+-", "| ", "   ")):  # The drawing of the court.
        return el("pre", line)
    mark = next((mark for mark in _LINE_STYLES if line.startswith(mark)), "")
    runs = [""]
    for escaped, bold, stamp, words in _PIECES.findall(line[len(mark) :]):
        if bold:
            runs.append("")
        else:
            runs[-1] += shown_time(int(stamp)) if stamp else escaped or words
    parts = (el("strong", run) if index % 2 else run for index, run in enumerate(runs))
    return el("p", parts, cls=_LINE_STYLES.get(mark))


def preview(text: str) -> Html:
    return el("div.chat", (preview_line(line) for line in text.split("\n") if line != "```"))
