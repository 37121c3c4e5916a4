from datetime import datetime

from courtside.blacktop.reading import Contact, Context, Inbox, read_orders

PLAYERS = (
    Contact("Ana", ("ana_k",)),
    Contact("Bo"),
    Contact("Cy", ("cyclone77",)),
    *map(Contact, ("Di", "Eli", "Fay", "Gus", "Hal")),
)
ANA, BO = 0, 1


def when(clock, day=14, month=5):
    """A time in 2025, in UTC."""
    return int(datetime.fromisoformat(f"2025-{month:02}-{day:02}T{clock}+00:00").timestamp())


NOW = when("22:00")


def pasted(*texts, at=NOW, onto=None, inbox=None):
    inbox = inbox or Inbox()
    for text in texts:
        inbox = inbox.paste(text, at, onto=onto)
    return inbox


def read(inbox, players=PLAYERS, hosts=("Marc",), **context):
    inbox = pasted(inbox) if isinstance(inbox, str) else inbox
    return read_orders(inbox, Context(players, hosts, **context))


def short(order):
    """As in "shoot Paint 1" and "- Mid-Left"."""
    return f"{order.action or '-'} {order.move or '-'} {order.buy or ''}".strip()


def orders(reading, players=PLAYERS):
    return {
        p.name: short(reading.orders[seat]) for seat, p in enumerate(players) if seat not in reading.missing
    }


def problem_lines(reading):
    return [problem.line for problem in reading.problems]


def statuses(reading):
    return [message.status.name for message in reading.messages]


def answered(inbox, label="", **context):
    """The inbox once its one question has the answer whose label begins so."""
    inbox = pasted(inbox) if isinstance(inbox, str) else inbox
    (problem,) = read(inbox, **context).problems
    return inbox.choose(choice(problem, label))


def labels(problem):
    return [each.label for each in problem.choices]


def choice(holder, label):
    """The choice of a problem or message whose label begins so."""
    return next(choice for choice in holder.choices if choice.label.startswith(label))
