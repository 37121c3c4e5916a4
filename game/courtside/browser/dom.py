"""Patching new markup into the page, so that focus, scrolling and drags survive a redraw."""

import js

from courtside.browser.listeners import options


class Dom:
    def __init__(self) -> None:
        self._shown: dict[str, str] = {}
        self._dialog = js.document.getElementById("dialog")
        self._options = options(morphStyle="innerHTML")

    def patch(self, regions: dict[str, str], *, fresh: bool) -> None:
        """`fresh` is a new screen, which shares nothing with the last."""
        if regions == self._shown and not fresh:
            return
        focused = js.document.activeElement
        for id, markup in regions.items():
            if fresh and id == "main":
                js.document.getElementById(id).innerHTML = markup
            elif markup != self._shown.get(id):
                self._morph(id, markup)
        self._shown = regions
        if regions["dialog"] and not self._dialog.open:
            self._dialog.showModal()
        elif not regions["dialog"] and self._dialog.open:
            self._dialog.close()
        elif focused and not focused.isConnected and js.document.activeElement == js.document.body:
            self.focus("main", scroll=False)

    def _morph(self, id: str, markup: str) -> None:
        region = js.document.getElementById(id)
        folds = region.querySelectorAll("details") if "<details" in markup else ()
        disclosures = [(details, details.id, details.open) for details in folds]
        js.Idiomorph.morph(region, markup, self._options)
        for details, details_id, was_open in disclosures:
            if details.id == details_id:
                details.open = was_open

    def focus(self, id: str, *, select: bool = False, scroll: bool = True, top: bool = False) -> None:
        if element := js.document.getElementById(id):
            element.focus(options(preventScroll=not scroll))
            if top:
                element.scrollIntoView()
            if select:
                element.select()

    def announce(self, text: str) -> None:
        line = js.document.createElement("p")
        line.textContent = text
        log = js.document.getElementById("announcer")
        log.append(line)
        if log.childElementCount > 4:
            log.firstElementChild.remove()
