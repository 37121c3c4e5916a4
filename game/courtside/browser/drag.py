"""Dragging with mouse, pen or finger. A copy follows the pointer, so a redraw cannot disturb it."""

from collections.abc import Callable
from dataclasses import dataclass
from math import hypot
from typing import Any

import js

from courtside.browser.listeners import closest, listen

THRESHOLD = 4
"""Pixels that a press must travel to become a drag. Less is a click."""
REACH = 22
SVG = "http://www.w3.org/2000/svg"


@dataclass
class _Press:
    pointer: int
    source: Any
    payload: str
    x: float
    y: float
    ghost: Any = None
    over: Any = None


class Drag:
    def __init__(self, on_drop: Callable[[str, str], None]) -> None:
        self._on_drop = on_drop
        self._press: _Press | None = None
        self._beside: Any = None
        """A press on no piece. The nearest is sought only once it moves, so that a tap does not wait for that."""
        self._not_a_click = False
        listen(js.document, "pointerdown", self._down)
        listen(js.document, "pointermove", self._move)
        listen(js.document, "pointerup", self._up)
        listen(js.document, "pointercancel", lambda _event: self.abandon())
        listen(js.document, "click", self._click, capture=True)
        # Browsers ignore `touch-action` on the parts of an SVG.
        listen(js.document, "touchmove", self._hold_page, passive=False)

    def _down(self, event: Any) -> None:
        if event.button or not event.isPrimary:
            return
        self.abandon()
        self._not_a_click = False
        if source := closest(event.target, "[data-drag]"):
            self._take(source, event)
        else:
            self._beside = event

    def _take(self, source: Any, down: Any) -> None:
        self._press = _Press(down.pointerId, source, source.dataset.drag, down.clientX, down.clientY)

    def _move(self, event: Any) -> None:
        down, self._beside = self._beside, None
        if down and (source := _nearest_piece(down)):
            self._take(source, down)
        press = self._press
        if not press or event.pointerId != press.pointer:
            return
        across, down = event.clientX - press.x, event.clientY - press.y
        if not press.ghost:
            if hypot(across, down) < THRESHOLD:
                return
            press.ghost = _ghost(press.source)
            if press.source.isConnected:  # Holds the cursor's shape without restyling the whole page.
                press.source.setPointerCapture(press.pointer)
            js.document.documentElement.toggleAttribute("data-dragging", True)
        press.ghost.style.translate = f"{across}px {down}px"
        target = _target(event)
        if press.over and press.over != target:
            press.over.classList.remove("drop-over")
        if target:
            target.classList.add("drop-over")
        press.over = target

    def _up(self, event: Any) -> None:
        press, self._beside = self._press, None
        if not press or event.pointerId != press.pointer:
            return
        target = press.ghost and _target(event)  # First, as it would lay out whatever `abandon` changes.
        self.abandon()
        # A finger wobbles: a short drag that ends where it began is still a tap.
        wobble = hypot(event.clientX - press.x, event.clientY - press.y) < 3 * THRESHOLD
        if press.ghost and not (wobble and press.source.contains(event.target)):
            self._not_a_click = True
            if target:
                self._on_drop(target.dataset.onDrop, press.payload)
        elif press.source.getAttribute("data-drag") != press.payload:
            self._not_a_click = True  # It changed while it was held, as a card does at the buzzer.

    def _click(self, event: Any) -> None:
        if self._not_a_click and event.detail:
            event.stopPropagation()
            event.preventDefault()
        self._not_a_click = False

    def _hold_page(self, event: Any) -> None:
        if self._press and event.cancelable:
            event.preventDefault()

    def abandon(self) -> None:
        press, self._press, self._beside = self._press, None, None
        if press and press.ghost:
            press.ghost.remove()
            js.document.documentElement.removeAttribute("data-dragging")
            if press.over:
                press.over.classList.remove("drop-over")


def _target(event: Any) -> Any:
    for element in js.document.elementsFromPoint(event.clientX, event.clientY):
        if target := closest(element, "[data-on-drop]"):
            return target
    return None


def _nearest_piece(event: Any) -> Any:
    """Pieces on a phone's court are smaller than a fingertip, so a press beside one takes it."""
    picture = closest(event.target, "svg")
    nearest, reach = None, float(REACH)
    for piece in picture.querySelectorAll("[data-drag]") if picture else ():
        box = piece.getBoundingClientRect()
        distance = hypot(box.x + box.width / 2 - event.clientX, box.y + box.height / 2 - event.clientY)
        if distance <= reach:
            nearest, reach = piece, distance
    return nearest


def _ghost(source: Any) -> Any:
    ghost = source.cloneNode(True)
    for name in ("id", "transform", "data-drag", "data-on-drop", "data-on-click"):
        ghost.removeAttribute(name)
    if source.namespaceURI == SVG:
        shape, bounds, ghost = ghost, source.getBBox(), js.document.createElementNS(SVG, "svg")
        ghost.setAttribute("viewBox", f"{bounds.x} {bounds.y} {bounds.width} {bounds.height}")
        ghost.append(shape)
    box = source.getBoundingClientRect()
    holder = js.document.createElement("div")
    holder.className = "ghost"
    holder.inert = True
    holder.style.cssText = f"left:{box.x}px;top:{box.y}px;width:{box.width}px;height:{box.height}px"
    holder.append(ghost)
    js.document.body.append(holder)
    return holder
