"""What has changed between two drawings. Every element is a target, and only what is new is sent to be parsed.

A patch is `[head, children, inner]`, for one element:

- `head` is its new opening tag, or None if that stays.
- `children` is None if they stay. Otherwise it lists them: markup that is new, and for each element that stays, its
  place among the old elements. Those that stay never change their order.
- `inner` has a place among the old elements and a patch, for each that stays but has changed.

`static/patch.js` applies one to the page, and the tests' driver to its copy of the page.
"""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

from courtside.base.markup import Element, Html

Patch = tuple[str | None, list[int | str] | None, list[tuple[int, "Patch"]]]
_identity = attrgetter("identity")


def patch(old: Html | None, new: Html, head: str | None = None) -> Patch:
    """From the content of `old` to that of `new`. With no `old`, whatever is there goes."""
    if old is None:
        return head, [new], []
    if old.nodes == new.nodes:
        return head, None, []
    if Element not in map(type, old.nodes) or Element not in map(type, new.nodes):
        return head, ["".join(new.nodes)], []
    inner = []
    if len(old.nodes) == len(new.nodes):
        place, pairs = 0, []
        for was, now in zip(old.nodes, new.nodes, strict=False):
            if was != now:
                if type(was) is not Element or type(now) is not Element or was.identity != now.identity:
                    break
                pairs.append((place, was, now))
            place += type(was) is Element
        else:
            return head, None, [(place, _of_element(was, now)) for place, was, now in pairs]
    olds, news = ([node for node in each.nodes if type(node) is Element] for each in (old, new))
    staying = dict(_paired(olds, news, range(len(olds)), range(len(news)), (_first_id, hash, _identity)))
    children: list[int | str] = []
    places = (staying.get(place) for place in range(len(news)))
    for node in new.nodes:
        if type(node) is Element and (stays := next(places)) is not None:
            children.append(stays)
            if olds[stays] != node:
                inner.append((stays, _of_element(olds[stays], node)))
        elif children and isinstance(children[-1], str):
            children[-1] += node
        else:
            children.append(node)
    return head, children, inner


def _of_element(old: Element, new: Element) -> Patch:
    return patch(old, new, None if old.head == new.head else new.head)


def _first_id(element: Element) -> str | None:
    """A panel with no id of its own is known by the first within it, so a field keeps its place and its focus."""
    start = element.find(' id="')
    return None if start < 0 else element[start : element.find('"', start + 5)]


def _paired(
    olds: list[Element],
    news: list[Element],
    old_places: range,
    new_places: range,
    likenesses: Sequence[Callable[[Element], object]],
) -> Iterator[tuple[int, int]]:
    """A new place and an old, in order. The surest likeness goes first, and the others fill the gaps that it leaves."""
    if not (old_places and new_places and likenesses):
        return
    likeness, *weaker = likenesses
    waiting: dict[object, list[int]] = {}
    for place in reversed(old_places):
        if (like := likeness(olds[place])) is not None:
            waiting.setdefault((olds[place].identity, like), []).append(place)
    next_old, next_new = old_places.start, new_places.start
    for place in new_places:
        alike = waiting.get((news[place].identity, likeness(news[place])), [])
        while alike and alike[-1] < next_old:
            alike.pop()
        if alike:
            if next_new < place:
                yield from _paired(olds, news, range(next_old, alike[-1]), range(next_new, place), weaker)
            yield place, alike[-1]
            next_old, next_new = alike[-1] + 1, place + 1
    yield from _paired(olds, news, range(next_old, old_places.stop), range(next_new, new_places.stop), weaker)
