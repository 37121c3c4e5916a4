"""The driver's copy of the page. It is kept up by patches alone, as the real one is, and must equal each drawing."""

import re

from courtside.base.patches import patch

_TOKEN = re.compile(r"<textarea[^>]*>\n|<[^>]*>|[^<]+")
_TAG = re.compile(r"<(\w+)")
_BLOCKS = r"details|div|dl|fieldset|figure|form|h\d|hr|nav|ol|p|pre|section|table|ul"
_ONLY_IN = {"tr": "thead tbody tfoot", "td": "tr", "th": "tr", "option": "select optgroup datalist"}
_ONLY_HOLD = {"table": "caption colgroup thead tbody tfoot", "tr": "td th", "select": "option optgroup"}
_ONLY_HOLD |= dict.fromkeys(("thead", "tbody", "tfoot"), "tr")


def _check_nesting(tag, outer):
    """A browser's parser would mend these, and the patches would then count elements differently from the page."""
    parent = outer[-1] if outer else ""
    assert not (
        ("p" in outer and re.fullmatch(_BLOCKS, tag))
        or (tag in ("a", "button", "form") and tag in outer)
        or (tag == parent == "li")
        or ("svg" in outer and re.fullmatch(f"{_BLOCKS}|b|br|i|img|small|span|strong", tag))
        or parent not in _ONLY_IN.get(tag, parent).split(" ")
        or tag not in _ONLY_HOLD.get(parent, tag).split()
    ), f"<{tag}> cannot stand in {outer}"


class Node:
    def __init__(self, head="", path=()):
        self.head, self.path, self.children, self.close = head, path, [], ""

    def __str__(self):
        return self.head + "".join(map(str, self.children)) + self.close

    def add(self, markup):
        opened = [self]
        for token in _TOKEN.findall(markup):
            if token.startswith("</"):
                opened.pop().close = token
            elif start := _TAG.match(token):
                _check_nesting(start[1], opened[-1].path)
                opened[-1].children.append(node := Node(token, (*opened[-1].path, start[1])))
                if start[1] not in ("br", "hr", "img", "input"):
                    opened.append(node)
            else:
                opened[-1].children.append(token)

    def apply(self, head, children, inner):
        old = [child for child in self.children if isinstance(child, Node)]
        self.head = head or self.head
        for place, change in inner:
            old[place].apply(*change)
        if children is not None:
            staying = [child for child in children if isinstance(child, int)]
            assert staying == sorted(set(staying)), "elements that stay must keep their order"
            self.children = []
            for child in children:
                self.children.append(old[child]) if isinstance(child, int) else self.add(child)


class Mirror:
    def __init__(self):
        self._nodes, self._shown = {}, {}

    def show(self, regions):
        for id, markup in regions.items():
            if markup != self._shown.get(id):
                node = self._nodes.setdefault(id, Node())
                node.apply(*patch(self._shown.get(id), markup))
                assert str(node) == markup, f"the patch of {id} does not give what was drawn"
        self._shown = regions
