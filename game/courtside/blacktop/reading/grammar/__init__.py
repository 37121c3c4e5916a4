"""The second stage: what a message says. It knows nothing of who sent it, or when."""

from courtside.blacktop.reading.grammar.line import Doubt, Said, read_line
from courtside.blacktop.reading.grammar.message import follows_on, read_message, read_row
from courtside.blacktop.reading.grammar.words import SOMEBODY

__all__ = ["SOMEBODY", "Doubt", "Said", "follows_on", "read_line", "read_message", "read_row"]
