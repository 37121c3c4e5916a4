"""The address of the round board, for the screens that lead to it."""

from collections.abc import Sequence
from dataclasses import replace

from courtside.base import links
from courtside.blacktop.formats import Script, write_script
from courtside.blacktop.rules.orders import Order


def round_route(script: Script, orders: Sequence[Order] | None = None) -> str:
    """It opens at the script's last round. With eight `orders`, even empty ones, at the round after it."""
    if orders is not None:
        script = replace(script, rounds=(*script.rounds, tuple(orders)))
    return f"round/{links.pack(write_script(script))}"
