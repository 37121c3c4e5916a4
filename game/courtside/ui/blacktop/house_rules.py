"""Controls for the house rules."""

from courtside.blacktop.house_rules import OPTIONS, HouseRules
from courtside.ui.markup import Handler, Html, call, el
from courtside.ui.widgets import segmented

RULE_NAMES = {
    "clockwise": "Clockwise",
    "unique_among": "A unique total",
    "second_token": "The second award",
    "winners": "Who is safe",
}
_SHORT = {
    "right-first": "Right first",
    "left-first": "Left first",
    "everyone": "Among everyone",
    "pool": "Within the group",
    "anyone": "Anyone",
    "losing-team": "Losing team",
    "token-earners": "Token earners",
    "winning-team": "Winning team",
}


def house_rule_controls(rules: HouseRules, on_switch: Handler, label: str = "House rules") -> Html:
    """The handler is given a rule's name and its new option, which `HouseRules.switched` takes."""

    def control(name: str) -> Html:
        options, chosen = OPTIONS[name], getattr(rules, name)
        choose = call(on_switch.method, *on_switch.args, name)
        buttons = segmented(RULE_NAMES[name], {option: _SHORT[option] for option in options}, chosen, choose)
        return el("div.setting", el("span", RULE_NAMES[name]), buttons, el("small", options[chosen], "."))

    return el("div.house-rules", map(control, OPTIONS), role="group", aria_label=label)
