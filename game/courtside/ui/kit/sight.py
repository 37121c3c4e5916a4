"""On a phone most of a screen is out of sight, and a tap need not wait for those parts to be drawn."""

from collections.abc import Callable, Collection

from courtside.base.markup import Child, Html, el


class Sight:
    """A part that is put off keeps what it showed, until the drawing that follows the tap's frame."""

    def __init__(self) -> None:
        self._seen: Collection[str] | None = None
        self._before: dict[str, Html] = {}
        self.parts: dict[str, Html] = {}
        self.put_off: set[str] = set()

    def begin(self, seen: Collection[str] | None) -> None:
        """A new drawing, of the parts with these ids, or of all."""
        self._seen, self._before, self.parts, self.put_off = seen, self.parts, {}, set()

    def part(self, selector: str, id: str, draw: Callable[[], Child]) -> Html:
        """For a large part of a view that a phone has below the rest."""
        if self._seen is None or id in self._seen:
            self.parts[id] = el(selector, draw(), id=id, data_part=True)
        else:
            self.put_off.add(id)
            self.parts[id] = self._before.get(id) or el(selector, id=id, data_part="to-come")
        return self.parts[id]

    def lacks(self, element_id: str, drawn: Html) -> bool:
        """Whether that element may be in a part that was put off."""
        mark = f' id="{element_id}"'
        return bool(self.put_off) and (
            mark not in drawn or any(mark in self.parts[id] for id in self.put_off)
        )
