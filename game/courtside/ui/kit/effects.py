"""What a screen can ask of the browser. A `ticket` comes back with the answer."""

from typing import Literal, NamedTuple

from courtside.base.fields import Json


class Navigate(NamedTuple):
    route: str
    replace: bool


class Remember(NamedTuple):
    route: str


class StartTimer(NamedTuple):
    ticket: int
    seconds: float


class StartJob(NamedTuple):
    ticket: int
    name: str
    request: Json


class Cancel(NamedTuple):
    ticket: int


class WarmWorker(NamedTuple):
    pass


class LoadLibrary(NamedTuple):
    ticket: int
    name: str


class Copy(NamedTuple):
    ticket: int
    text: str
    share: bool


class Fetch(NamedTuple):
    ticket: int
    method: str
    url: str
    body: str | None
    seconds: float


class Download(NamedTuple):
    filename: str
    content: bytes
    media_type: str


class SavePng(NamedTuple):
    ticket: int
    filename: str
    svg: str


class Announce(NamedTuple):
    text: str


class Focus(NamedTuple):
    element_id: str
    select: bool
    top: bool = False


Noise = Literal["bounce", "swish", "buzzer", "crowd"]


class Sound(NamedTuple):
    noise: Noise
    delay: float
    size: float
    """How long and loud a crowd is, from 0 to 3."""


class Reload(NamedTuple):
    pass


Effect = (
    Navigate
    | Remember
    | StartTimer
    | StartJob
    | Cancel
    | WarmWorker
    | LoadLibrary
    | Copy
    | Fetch
    | Download
    | SavePng
    | Announce
    | Focus
    | Sound
    | Reload
)
