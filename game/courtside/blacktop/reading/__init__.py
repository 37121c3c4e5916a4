"""Reading one round's orders from what the host pastes. Everything here is pure.

An `Inbox` is all that the host has put in for a round: pastes, parts entered by hand, and decisions.
`read_orders` turns it into a `Reading`, which is all that there is to show. Times are Unix seconds, a
UTC offset is in minutes east of Greenwich, and a seat is an index into `Context.players`.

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
>>> Inbox.from_json(inbox.to_json()) == inbox
True

There are three stages. `layouts` cuts a paste into messages, `grammar` reads a message only if it accounts for
every word, and `merging` applies time, the round's window and the host's decisions.

Each change gives a new inbox:

    inbox.paste(text, at, utc_offset, onto=None, label="")   InputError if empty or over MOST_BYTES
    inbox.by_hand(seat, part, value, at)                     a value of None clears the part
    inbox.remove(entry_id)                                   a paste or a by-hand part, with its decisions
    inbox.choose(choice)                                     any Choice of a Problem, Message or Settlement

Every button is a `Choice` with a label: dropping, restoring and accepting messages, settling problems,
and taking a settlement back. `text_of(data)` turns a dropped file into the text to paste.

Give the `Context` the inboxes of the `earlier` rounds and the texts that the host has `posted`: they keep
old orders and the host's own results out where a paste has no times or names. Names and date orders that
were settled in an earlier round stay settled. With the number of the `round`, orders headed with another
number are held.
"""

from courtside.blacktop.reading.files import checked, text_of
from courtside.blacktop.reading.inbox import (
    MOST_BYTES,
    PARTS,
    ByHand,
    Choice,
    ClockChanges,
    Inbox,
    Part,
    Paste,
    Value,
    read_timing,
    read_value,
    value_label,
    write_timing,
)
from courtside.blacktop.reading.merging.questions import SKIP, dismissal
from courtside.blacktop.reading.reader import read_ahead, read_orders
from courtside.blacktop.reading.results import (
    Contact,
    Context,
    Message,
    Notice,
    Problem,
    Reading,
    Settlement,
    Source,
    Status,
    Taken,
)
from courtside.blacktop.reading.stamps import local_clock_changes
from courtside.blacktop.rules.orders import order_line

__all__ = [
    "MOST_BYTES",
    "PARTS",
    "SKIP",
    "ByHand",
    "Choice",
    "ClockChanges",
    "Contact",
    "Context",
    "Inbox",
    "Message",
    "Notice",
    "Part",
    "Paste",
    "Problem",
    "Reading",
    "Settlement",
    "Source",
    "Status",
    "Taken",
    "Value",
    "checked",
    "dismissal",
    "local_clock_changes",
    "order_line",
    "read_ahead",
    "read_orders",
    "read_timing",
    "read_value",
    "text_of",
    "value_label",
    "write_timing",
]
