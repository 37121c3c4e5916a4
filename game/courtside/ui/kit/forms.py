"""The one form mechanism.

What is typed stays as it was typed, in a draft, until the form is filed. A value that is refused keeps its
field, with the reason beside it, and the form cannot be filed while it is there.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, TypeVar

from courtside.base import fields, names
from courtside.base.codec import Format
from courtside.base.errors import InputError
from courtside.base.markup import Child, Handler, Html, call, el, fragment, kept
from courtside.base.text import sentence
from courtside.ui.kit.page import Page
from courtside.ui.kit.store import Kind
from courtside.ui.kit.widgets import Look

T = TypeVar("T")
Values = Mapping[str, Any]
_WHOLE_FORM = ""


class Draft(NamedTuple):
    """What has been typed into a form and not yet filed, by field."""

    typed: Mapping[str, str]


_FORMAT = Format("courtside-draft", Draft)
DRAFT: Kind[Mapping[str, str]] = Kind(
    "draft",
    _FORMAT.name,
    read=lambda data: _FORMAT.read(data).typed,
    write=lambda typed: _FORMAT.text(Draft(typed)),
    blank=dict,
)
SECRET_DRAFT = replace(DRAFT, name="secret-draft", secret=True)


@dataclass(frozen=True)
class Field:
    label: str
    value: str | int | bool = ""
    """What is saved now. The field follows it until it is typed in. A bool makes a checkbox."""
    read: Callable[[str], object] = str
    """From the text to its value. It raises InputError, and changes nothing."""
    apply: Callable[[Any], object] | None = None
    """For a field that is edited in place: it is given each good value at once."""
    options: Mapping[str, str] | None = None
    """Makes a menu: each value, and what is shown for it."""
    rows: int = 0
    numeric: bool = False
    hint: Child = None

    @property
    def text(self) -> str:
        return _text(self.value)

    def parse(self, text: str) -> object:
        if isinstance(self.value, bool):
            return bool(text)
        if self.options is not None and text not in self.options:
            raise InputError("that choice is no longer offered; pick another")
        return self.read(text)


def _text(value: str | int | bool) -> str:
    return ("on" if value else "") if isinstance(value, bool) else str(value)


def number(label: str, value: int | str, most: int, least: int = 0, **more: Any) -> Field:
    def read(text: str) -> int:
        return fields.count(text.strip().replace("−", "-") or None, label, least, most)

    return Field(label, value, read, numeric=least >= 0, **more)  # A phone's number pad has no minus.


def name(
    label: str, value: str, longest: int = names.LONGEST_NAME, optional: bool = False, **more: Any
) -> Field:
    return Field(label, value, lambda text: names.read_name(text, label, longest, optional=optional), **more)


class _FieldError(Exception):
    def __init__(self, key: str, cause: str) -> None:
        self.key, self.cause = key, cause


@contextmanager
def about(key: str) -> Iterator[None]:
    """In a form's `build`: an InputError raised inside is shown beside this field."""
    try:
        yield
    except InputError as error:
        raise _FieldError(key, str(error)) from None


class Form(Generic[T]):
    """`draft` names what is typed. For a form about a document, begin it with that document's key.

    `build` makes the form's result from the fields' values, and may refuse them taken together.
    """

    def __init__(
        self,
        page: Page,
        draft: str,
        fields: Callable[[], Mapping[str, Field]],
        build: Callable[[Values], T],
        *,
        secret: bool = False,
    ) -> None:
        self._page, self._fields, self._build = page, fields, build
        self._draft = page.store.open(SECRET_DRAFT if secret else DRAFT, draft)
        self._prefix = re.sub(r"\W+", "-", draft)
        self._tried = False
        # How an applied value was spelt, with what it was saved as: "Ana " must not lose its space.
        self._spelt: dict[str, tuple[str, str]] = {}
        self._began: dict[str, str] = {}
        """What a field that is edited in place held before the typing that is going on in it."""

    def __repr__(self) -> str:
        return self._draft.key

    @property
    def edited(self) -> bool:
        return bool(self._draft.value)

    @property
    def typed(self) -> Mapping[str, str]:
        """By field, what has been typed and is neither applied nor filed."""
        return self._draft.value

    def move_draft(self, draft: str) -> None:
        """For a form whose document has a new key. Its fields keep their ids, and so the focus."""
        store, typed = self._page.store, self.typed
        store.discard(self._draft)
        self._draft = store.open(self._draft.kind, draft)
        if typed:
            store.write(self._draft, typed)

    def id(self, key: str) -> str:
        return f"{self._prefix}-{key}"

    def read(self) -> "FilledForm[T]":
        """The form as it stands. A view calls this once, and draws from the answer."""
        declared, typed = self._fields(), self._draft.value
        texts, values, faults = {}, {}, {}
        for key, field in declared.items():
            spelt, saved = self._spelt.get(key, ("", None))
            texts[key] = typed.get(key, spelt if saved == field.text else field.text)
            try:
                values[key] = field.parse(texts[key])
            except InputError as error:
                faults[key] = str(error)
        result = None
        try:
            if not faults:
                result = self._build(values)
        except _FieldError as error:
            faults[error.key] = error.cause
        except InputError as error:
            faults[_WHOLE_FORM] = str(error)
        # An empty field that nobody has come to yet is not worth a complaint.
        said = {key: cause for key, cause in faults.items() if self._tried or key in typed or texts.get(key)}
        return FilledForm(self, declared, texts, faults, said, result)

    def set(self, key: str, value: str | int | bool) -> None:
        """As if it had been typed. Also for a choice that buttons or cards make."""
        text = _text(value).encode(errors="replace").decode()  # A clipboard can hold half a character.
        field = self._fields().get(key)
        if field and field.apply:
            self._apply(key, field, field.apply, text)
        elif field:
            self._keep(key, None if text == field.text else text)

    def finish(self, key: str, _text: str) -> None:
        """The user has left this field."""
        self._began.pop(key, None)

    def clear(self) -> None:
        """Forget what was typed."""
        self._tried, self._spelt, self._began = False, {}, {}
        self._page.store.discard(self._draft)

    def submit(self, then: Handler, _values: object = None) -> None:
        """Give `then` the result and forget the draft, or else show what stands in the way."""
        self._tried = True
        filled = self.read()
        if filled.faults:
            key, cause = next(iter(filled.faults.items()))
            self._page.focus(self.id(key))
            self._page.announce(sentence(cause))
            return
        failures = self._page.saves.failures
        then.method(*then.args, filled.result)
        # After a failed write, the draft may be the only stored copy.
        if self._page.saves.failures == failures:
            self.clear()

    def _apply(self, key: str, field: Field, apply: Callable[[Any], object], text: str) -> None:
        began = self._began.setdefault(key, field.text)
        try:
            good = field.parse(text)
        except InputError:
            self._keep(key, text)
            if began != field.text:  # Typing a refused 1000 applied 100 on the way, which was never meant.
                with suppress(InputError):
                    apply(field.parse(began))
        else:
            apply(good)
            self._spelt[key] = text, self._fields().get(key, field).text
            self._keep(key, None)

    def _keep(self, key: str, text: str | None) -> None:
        self._page.store.load(self._draft)  # Another tab may be typing in another field.
        typed = {other: kept for other, kept in {**self._draft.value, key: text}.items() if kept is not None}
        if not typed:
            self._page.store.discard(self._draft)
        elif typed != self._draft.value:
            self._page.store.write(self._draft, typed)


class _Look(NamedTuple):
    """All of a `Field` that its control shows."""

    label: str
    checkbox: bool
    options: Mapping[str, str] | None
    rows: int
    numeric: bool
    in_place: bool


@kept(48)
def _control(
    key: str, text: str, refused: bool, form: Form[Any], look: _Look, attributes: Mapping[str, Any]
) -> Html:
    typing, id = call(form.set, key), form.id(key)
    shared: dict[str, Any] = {"id": id, "aria_label": look.label}
    if refused:
        shared |= {"aria_invalid": True, "aria_describedby": f"{id}-fault"}
    shared |= attributes
    if look.checkbox:
        return el("input", type="checkbox", checked=bool(text), on_change=typing, **shared)
    if look.options is not None:
        options = look.options if text in look.options else {text: "", **look.options}
        items = (el("option", shown, value=value, selected=value == text) for value, shown in options.items())
        return el("select", items, on_change=typing, **shared)
    if look.in_place:
        shared["on_change"] = call(form.finish, key)
    if look.rows:
        return el("textarea", text, rows=look.rows, on_input=typing, **shared)
    # Not type="number": that hides from us what it cannot read.
    mode = "numeric" if look.numeric else None
    return el("input", value=text, inputmode=mode, autocomplete="off", on_input=typing, **shared)


@dataclass(frozen=True)
class FilledForm(Generic[T]):
    """A form at one moment. `result` is None while there are `faults`, of which `said` are on show."""

    owner: Form[T]
    fields: Mapping[str, Field]
    texts: Mapping[str, str]
    faults: Mapping[str, str]
    said: Mapping[str, str]
    result: T | None

    @property
    def standing(self) -> Values:
        """For drawing a picture of the form, never for filing it: a refused field gives its saved value."""
        return {
            key: field.parse(self.texts[key]) if key not in self.faults else field.value
            for key, field in self.fields.items()
        }

    def control(self, key: str, **attributes: Any) -> Html:
        """The bare control, as for a table's cell. Put its `message` beside it."""
        field = self.fields[key]
        look = _Look(
            field.label,
            isinstance(field.value, bool),
            field.options,
            field.rows,
            field.numeric,
            bool(field.apply),
        )
        return _control(key, self.texts[key], key in self.said, self.owner, look, attributes)

    def message(self, key: str = _WHOLE_FORM) -> Html:
        if key not in self.said:
            return fragment()
        return el("small.fault", sentence(self.said[key]), id=f"{self.owner.id(key)}-fault", role="alert")

    def field(self, key: str, **attributes: Any) -> Html:
        """With its label, and its message or hint."""
        field = self.fields[key]
        control, label = self.control(key, aria_label=None, **attributes), el("span", field.label)
        labelled = (
            el("label.check", control, label)
            if isinstance(field.value, bool)
            else el("label", label, control)
        )
        return el(
            "div.field", labelled, self.message(key) or (field.hint and el("small", field.hint)) or None
        )

    def button(self, label: Child, *, kind: Look = "primary", **attributes: Any) -> Html:
        """It stays in reach while the form is refused: pressing it leads to the reason."""
        flags = {"main": kind == "primary", "once": True} | attributes
        return el("button.button", label, cls=kind, type="submit", data_blocked=bool(self.said), **flags)

    def form(self, then: Handler, *children: Child, cls: str = "stack") -> Html:
        """`then` is given the result. A fault of the whole form comes last, unless `children` place it."""
        inside = fragment(children)
        fault = self.message()
        return el(
            "form",
            inside,
            None if fault in inside else fault,
            cls=cls,
            id=self.owner.id(_WHOLE_FORM),
            novalidate=True,
            on_submit=call(self.owner.submit, then),
        )
