"""Reading one round's orders from what the host pastes and the seats send. Everything here is pure.

An `Inbox` is all that has come in for a round: pastes, parts entered by hand, orders locked in at seats, and the
host's decisions. `read_orders` turns it into a `Reading`, which is all that there is to show. Times are Unix
seconds, a UTC offset is in minutes east of Greenwich, and a seat is an index into `Context.players`.

>>> context = Context(players=(Contact("Ana", ("ana_k",)), Contact("Bo")))
>>> inbox = Inbox().paste("ana_k: shoot, go to paint\\nBo: jump, mid", at=1_747_220_000, utc_offset=120)
>>> reading = read_orders(inbox, context)
>>> reading.orders[0].move.value, reading.sources[0]["move"].line
('Paint', 1)
>>> problem = reading.problems[0]
>>> problem.message
"'mid' could be Mid-Left, Mid-Right or Deep-Mid"
>>> inbox = inbox.choose(problem.choices[0])
>>> read_orders(inbox, context).orders[1].move.value
'Mid-Left'

Every button is a `Choice`, for `Inbox.choose`. Give the `Context` the inboxes of the `earlier` rounds and the
texts that the host has `posted`, so that neither is asked about when it comes back in a paste.

`posts`, `discord` and `tables` cut a paste into posts, and `grammar` says what each line means. `submissions`
knows whose each is, `window` whether it counts in this round, and `orders` what a player's add up to.
"""

from courtside.blacktop.reading.inbox import (
    INBOX,
    MOST_BYTES,
    PARTS,
    ByHand,
    Choice,
    Inbox,
    LockedIn,
    Part,
    Paste,
    Value,
    value_label,
)
from courtside.blacktop.reading.reader import READING, REQUEST, Request, abridged, read_ahead, read_orders
from courtside.blacktop.reading.results import (
    Contact,
    Context,
    Notice,
    Problem,
    Reading,
    Receipt,
    Source,
    Status,
)
from courtside.blacktop.reading.stamps import local_clock_changes
from courtside.blacktop.reading.submissions import checked, text_of

__all__ = [
    "INBOX",
    "MOST_BYTES",
    "PARTS",
    "READING",
    "REQUEST",
    "ByHand",
    "Choice",
    "Contact",
    "Context",
    "Inbox",
    "LockedIn",
    "Notice",
    "Part",
    "Paste",
    "Problem",
    "Reading",
    "Receipt",
    "Request",
    "Source",
    "Status",
    "Value",
    "abridged",
    "checked",
    "local_clock_changes",
    "read_ahead",
    "read_orders",
    "text_of",
    "value_label",
]
