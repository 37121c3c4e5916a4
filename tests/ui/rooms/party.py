"""People in a room, each with a browser of their own, on simulated relays."""

from courtside import jobs
from tests.live.network import World
from tests.ui.driver import Driver, clickable

NAMES = ("Ana", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal")


class Party:
    """`tabs` begins with the owner's."""

    def __init__(self, guests=1, game="Blacktop", world=None, names=NAMES, seed=0):
        self.world = world or World()
        self.owner = Driver("room", world=self.world, seed=seed)
        self.owner.type("Your name", names[0])
        self.owner.click(f"{game} room")
        self.world.wait(2)
        self.invite = (
            self.owner.find("Invite link", lambda e: e.tag == "input").attributes["value"].split("#/")[1]
        )
        self.tabs = [self.owner]
        self.tabs += [self.join(name) for name in names[1 : guests + 1]]

    def visit(self, route=None, **options):
        tab = Driver(route or self.invite, world=self.world, **options)
        self.world.wait(1)
        return tab

    def join(self, name, **options):
        tab = self.visit(**options)
        tab.type("Your name", name)
        tab.click("Join")
        self.world.wait(2)
        return tab

    def television(self):
        return self.visit(self.invite.replace("join", "watch", 1))

    @property
    def room(self):
        return self.owner.app.screen.end.room.value

    def wait(self, seconds=2):
        """The bots think meanwhile. The scout, which is slow, does not."""
        for step in (1, seconds - 1):
            self.world.wait(step)
            for ticket, (name, request) in list(self.owner.jobs.items()):
                if name == "blacktop.bots":
                    del self.owner.jobs[ticket]
                    self.owner.run(self.owner.page.answer, ticket, *jobs.start(name, request), True)
        self.world.wait(1)

    def start(self):
        self.owner.click("Start")
        self.wait()
        return self

    def play_round(self, tabs=None):
        for tab in tabs or self.tabs:
            lock_in(tab)
        self.wait()


def offered(tab, name):
    return any(
        clickable(each) and each.name == name and "disabled" not in each.attributes for each in tab.elements
    )


def lock_in(tab, action="Jump"):
    if offered(tab, "Back to your seat"):
        tab.click("Back to your seat")
    tab.click(action)
    tab.press("ArrowLeft")
    tab.click("Lock in")
