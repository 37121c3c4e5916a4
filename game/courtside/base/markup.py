"""HTML and SVG as function calls. Every plain string is escaped; only `Html` passes as it is.

    el("button.primary", "Play ", name, on_click=call(self.play, slot), aria_pressed=True)

Markup is a string that remembers what it was made of, so `base.patches` can find what changed without parsing it.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from operator import indexOf
from typing import NamedTuple, ParamSpec, Union

P = ParamSpec("P")


class Html(str):
    """Markup that is already safe."""

    __slots__ = ("nodes",)
    nodes: list[str]
    """The elements and escaped texts that stand side by side in it."""


class Element(Html):
    """One element. Its `nodes` are its children, and `head` is its opening tag."""

    __slots__ = ("handlers", "head", "identity")
    head: str
    handlers: tuple[tuple[str, "Handler"], ...]
    identity: str
    """Only elements that share it can be patched into one another."""


Child = Union[str, int, None, Iterable["Child"]]  # noqa: UP007 (`|` cannot take a forward reference)


class Handler(NamedTuple):
    """A method and its first arguments. The event adds its own value, if it has one."""

    method: Callable[..., object]
    args: tuple[object, ...]

    @property
    def key(self) -> str:
        """The same on every redraw, so an event from markup that has gone finds no handler."""
        owner = id(getattr(self.method, "__self__", None))
        return f"{self.method.__name__}:{hash((owner, self.method.__qualname__, repr(self.args))):x}"


def call(method: Callable[..., object], *args: object) -> Handler:
    """For an `on_...` attribute. Pass a method or a named function, and small plain arguments."""
    if method.__name__ == "<lambda>":
        raise TypeError("a handler needs a name: lambdas cannot be told apart")
    return Handler(method, args)


_doubting = False


def kept(calls: int = 1) -> Callable[[Callable[P, Child]], Callable[P, Html]]:
    """For a part of a view that shows nothing but its arguments: it is drawn again only when they change.

    It remembers so many `calls`, such as one for each row. Arguments are compared, not hashed, and must not be
    changed afterwards. A method may use `self` for its handlers, but must be given all that it shows.
    """

    def keeping(draw: Callable[P, Child]) -> Callable[P, Html]:
        shown: list[object] = []
        drawn: list[Html] = []

        @wraps(draw)
        def part(*args: P.args, **named: P.kwargs) -> Html:
            shows = args, named
            try:
                place = indexOf(shown, shows)
            except ValueError:
                place = calls - 1
            else:
                if _doubting and drawn[place] != fragment(draw(*args, **named)):
                    raise AssertionError(f"{draw.__qualname__} shows more than its arguments")
                shown.insert(0, shown.pop(place))
                drawn.insert(0, drawn.pop(place))
                return drawn[0]
            markup = fragment(draw(*args, **named))
            shown[:], drawn[:] = (shows, *shown[:place]), (markup, *drawn[:place])
            return markup

        return part

    return keeping


@contextmanager
def doubting() -> Iterator[None]:
    """For tests: each kept part is also drawn afresh, and must come out the same."""
    global _doubting
    before, _doubting = _doubting, True
    try:
        yield
    finally:
        _doubting = before


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def _flatten(children: Iterable[Child], nodes: list[str]) -> list[str]:
    for child in children:
        if type(child) is Element:
            nodes.append(child)
        elif type(child) is Html:
            nodes += child.nodes
        elif isinstance(child, str):
            if child:
                nodes.append(escape(child))
        elif isinstance(child, int):
            if not isinstance(child, bool):
                nodes.append(str(child))
        elif child is not None:
            _flatten(child, nodes)
    return nodes


def fragment(*children: Child) -> Html:
    """Children side by side. None and booleans are left out, so `ready and el(...)` works."""
    nodes = _flatten(children, [])
    markup = Html("".join(nodes))
    markup.nodes = nodes
    return markup


def handler_in(markup: Html, key: str) -> Handler | None:
    for node in markup.nodes:
        if type(node) is Element and key in node:
            own = (handler for known, handler in node.handlers if known == key)
            if found := next(own, None) or handler_in(node, key):
                return found
    return None


@cache
def _parts(selector: str) -> tuple[str, str, str]:
    tag, *classes = selector.split(".")
    return tag, " ".join(classes), "" if tag in ("br", "hr", "img", "input") else f"</{tag}>"


_DATA = ("drag", "main", "once", "repeats", "pastes")


@cache
def _attribute(name: str) -> str:
    name = name.rstrip("_").replace("_", "-")
    return f"data-{name}" if name.startswith("on-") or name in _DATA else name


def el(selector: str, /, *children: Child, cls: str | bool | None = None, **attributes: object) -> Html:
    """An element, from `tag.class.class`. `cls` adds classes; an attribute that is None or False is left out.

    Events: `on_click`; `on_input` and `on_change` (given the value, or a checkbox's state); `on_submit`
    (given the form's values by name); `on_file` (given a name and bytes, from a file input or a dropped
    file); and `on_drop` (given the `drag` attribute of what was dropped there).

    Flags: `main` is the screen's main action, which Enter presses; `once` spends, deletes or sends, so a double
    press acts once; `repeats` counts every tap; `pastes` is a field whose pastes go to `Screen.pasted`.
    """
    tag, classes, close = _parts(selector)
    handlers: tuple[tuple[str, Handler], ...] = ()
    if cls:
        classes = escape(f"{classes} {cls}".lstrip())
    head = f'<{tag} class="{classes}"' if classes else f"<{tag}"
    for name, value in attributes.items():
        if value is None:
            continue
        if isinstance(value, str):
            value = escape(value)
        elif isinstance(value, bool):
            if name.startswith("aria_"):
                value = "true" if value else "false"
            elif value:
                value = ""
            else:
                continue
        elif isinstance(value, float):
            value = round(value, 3)
        elif isinstance(value, Handler):
            handler, value = value, value.key
            handlers += ((value, handler),)
        elif not isinstance(value, int):
            value = escape(str(value))
        head += f' {_attribute(name)}="{value}"'
    # The parser drops a newline that opens a textarea, which would otherwise be the user's own.
    head += ">\n" if tag == "textarea" else ">"
    nodes = _flatten(children, [])
    element = Element(f"{head}{''.join(nodes)}{close}")
    element.head, element.nodes, element.handlers = head, nodes, handlers
    element.identity = f"{tag}#{id}" if (id := attributes.get("id")) else selector
    return element
