"""Line icons on a 24-unit grid."""

from functools import cache

from courtside.base.markup import Html, el
from courtside.base.signs import ACTION_SIGNS

PATHS: dict[str, str] = {
    **ACTION_SIGNS,
    "ball": "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0M3 12h18M12 3v18M6 5.5q5 6.5 0 13M18 5.5q-5 6.5 0 13",
    "bot": "M5 9h14v11H5zM12 9V4M9.5 13.5v1.5M14.5 13.5v1.5M2 13v3M22 13v3",
    "dice": "M4 4h16v16H4zM8.5 8.5v.1M15.5 8.5v.1M12 12v.1M8.5 15.5v.1M15.5 15.5v.1",
    "sliders": "M4 7h16M4 17h16M9 4v6M15 14v6",
    "chart": "M6 20v-7M12 20V4M18 20V9",
    "garnet": "M7 4h10l4 6-9 11-9-11zM3 10h18",
    "send": "M21 3L3 10l7 4 4 7zM10 14L21 3",
    "token": "M12 20S4 15 4 9a4.2 4.2 0 0 1 8-1.5A4.2 4.2 0 0 1 20 9c0 6-8 11-8 11z",
    "check": "M4 13l5 5L20 6",
    "close": "M6 6l12 12M18 6L6 18",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "download": "M12 4v11M7 11l5 5 5-5M5 20h14",
    "upload": "M12 16V5M7 9l5-5 5 5M5 20h14",
    "undo": "M8 5L3 10l5 5M3 10h12a5 5 0 0 1 0 10h-3",
    "redo": "M16 5l5 5-5 5M21 10H9a5 5 0 0 0 0 10h3",
    "play": "M7 4l13 8-13 8z",
    "pause": "M8 5v14M16 5v14",
    "forward": "M3 6l8 6-8 6zM13 6l8 6-8 6z",
    "previous": "M15 5l-7 7 7 7",
    "next": "M9 5l7 7-7 7",
    "lock": "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
    "trash": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
    "edit": "M4 20l1-5L16 4l4 4L9 19z",
    "link": "M9 15l6-6M11 6l2-2a5 5 0 0 1 7 7l-2 2M13 18l-2 2a5 5 0 0 1-7-7l2-2",
    "warning": "M12 3l10 18H2zM12 10v5M12 18v.1",
    "eye": "M2 12q10-14 20 0q-10 14-20 0M9 12a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    "image": "M3 4h18v16H3zM3 17l6-6 5 5 3-3 4 4",
    "sound": "M3 9h4l5-4v14l-5-4H3zM16 9q2.5 3 0 6M19 6q5 6 0 12",
    "mute": "M3 9h4l5-4v14l-5-4H3zM16 9l6 6M22 9l-6 6",
    "hint": "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
    "flag": "M5 21V4h14l-3 4.5 3 4.5H5",
    "clock": "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0M12 7v5l3 3",
    "menu": "M4 6h16M4 12h16M4 18h16",
    "fork": "M12 21v-7L5 5M12 14l7-9M4 9V4h5M20 9V4h-5",
}


@cache
def icon(name: str) -> Html:
    return el("svg.icon", el("path", d=PATHS[name]), viewBox="0 0 24 24", aria_hidden=True)
