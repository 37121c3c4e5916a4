"""The one store, for every kind of document that a user keeps."""

from courtside.ui.kit.store.bin import Binned, Reason
from courtside.ui.kit.store.documents import Document, GoneError, Portion, Store
from courtside.ui.kit.store.kinds import Kind, Summary

__all__ = ["Binned", "Document", "GoneError", "Kind", "Portion", "Reason", "Store", "Summary"]
