"""The second stage: what a message says. It knows nothing of who sent it, or when."""

from courtside.blacktop.reading.grammar.line import read_line
from courtside.blacktop.reading.grammar.meaning import Claim, Said
from courtside.blacktop.reading.grammar.message import follows_on, read_message, read_row
from courtside.blacktop.reading.grammar.words import SOMEBODY, words_of

__all__ = ["SOMEBODY", "Claim", "Said", "follows_on", "read_line", "read_message", "read_row", "words_of"]
