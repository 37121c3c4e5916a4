"""HTML and SVG as function calls. Every plain string is escaped; only `Html` passes as it is.

    el("button.primary", "Play ", name, on_click=call(self.play, slot), aria_pressed=True)

A whole screen is drawn on every input, inside Pyodide, so this stays a thin join of strings.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple, Union


class Html(str):
    """Markup that is already safe."""

    __slots__ = ()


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


_collectors: list[dict[str, Handler]] = []


@contextmanager
def collecting_handlers() -> Iterator[dict[str, Handler]]:
    """The handlers in all markup made inside the block, by key."""
    _collectors.append({})
    try:
        yield _collectors[-1]
    finally:
        _collectors.pop()


class Kept:
    """Parts of a view, with their handlers, that are drawn again only when what they show has changed."""

    def __init__(self) -> None:
        self._parts: dict[object, tuple[object, Html, dict[str, Handler]]] = {}

    def __call__(self, part: object, shows: object, draw: Callable[[], Child]) -> Html:
        known = self._parts.get(part)
        if not known or known[0] != shows:
            with collecting_handlers() as handlers:
                known = self._parts[part] = shows, fragment(draw()), handlers
        if _collectors:
            _collectors[-1] |= known[2]
        return known[1]


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def _join(children: Iterable[Child]) -> str:
    parts = []
    for child in children:
        if isinstance(child, str):
            parts.append(child if type(child) is Html else escape(child))
        elif isinstance(child, int):
            if not isinstance(child, bool):
                parts.append(str(child))
        elif child is not None:
            parts.append(_join(child))
    return "".join(parts)


def fragment(*children: Child) -> Html:
    """Children side by side. None and booleans are left out, so `ready and el(...)` works."""
    return Html(_join(children))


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
    if cls:
        classes = f"{classes} {cls}".lstrip()
    head = f'<{tag} class="{escape(classes)}"' if classes else f"<{tag}"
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
            if _collectors:
                _collectors[-1][value] = handler
        elif not isinstance(value, int):
            value = escape(str(value))
        head += f' {_attribute(name)}="{value}"'
    # The parser drops a newline that opens a textarea, which would otherwise be the user's own.
    opening = ">\n" if tag == "textarea" else ">"
    return Html(head + opening + _join(children) + close)
