"""The profile as a file: export, import, and a way on when the stored one is damaged."""

from courtside.base.errors import at
from courtside.base.text import decode, plural, sentence
from courtside.matchups.profile import Profile
from courtside.matchups.profile_file import read_profile, write_profile
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.matchups.locker import KEY, store
from courtside.ui.page import Page, Screen
from courtside.ui.widgets import button, file_button, heading, notice, panel

REPLACED_KEY = "profile-before-import"


def _export(page: Page, key: str) -> None:
    page.download(f"courtside-{key}.json", page.saves.get(key) or write_profile(Profile()))


def _import(page: Page, filename: str, content: bytes) -> None:
    with at(f"{filename} was not imported"):
        profile = read_profile(decode(content))
    holds = f"{profile.points:,} CAMPUS points and {plural(len(profile.history), 'game')}"
    words = f"The file holds {holds}. It takes the place of the profile here, which is kept as a download."
    page.confirm("Import this profile?", words, "Import", call(_replace, page, profile))


def _replace(page: Page, profile: Profile) -> None:
    if old := page.saves.get(KEY):
        page.saves.put(REPLACED_KEY, old)
    store(page, profile)
    page.say("The profile is ready.")
    page.go("matchups/program")


def _controls(page: Page, *more: Child) -> Html:
    return el(
        "div.row",
        button("Export profile", call(_export, page, KEY), icon="download"),
        file_button("Import profile", call(_import, page)),
        more,
    )


def _kept_as(key: str) -> str:
    return "the one before" if key == REPLACED_KEY else key.replace("-", " ")


def backup_panel(page: Page) -> Html:
    previous = [
        button(f"Download {_kept_as(key)}", call(_export, page, key)) for key in page.saves.named(f"{KEY}-")
    ]
    words = (
        "Your points, Program, lineups and history live in this browser. Export them to keep or move them."
    )
    return panel("Backup", el("p.muted", words), _controls(page, previous))


class DamagedProfile(Screen):
    title = "Your profile cannot be opened"

    def __init__(self, page: Page, cause: str) -> None:
        super().__init__(page)
        self.cause = cause

    def view(self) -> Child:
        afresh = button("Start afresh", call(_replace, self.page, Profile()), kind="danger")
        words = "It has not been changed. If you import another or start afresh, it is kept as a download."
        return [
            heading(self.title),
            panel(
                None, notice(sentence(self.cause), tone="bad"), el("p", words), _controls(self.page, afresh)
            ),
        ]
