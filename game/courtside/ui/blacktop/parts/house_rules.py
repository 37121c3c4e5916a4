"""The switches for Blacktop's house rules."""

from courtside.base.markup import Handler, Html, call, el
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.ui.kit.house_rules import BLACKTOP, Option
from courtside.ui.kit.widgets import segmented


def option_of(rules: HouseRules, name: str) -> Option:
    return BLACKTOP[name].options[getattr(rules, name)]


def rules_in_words(rules: HouseRules) -> str:
    """Those that are switched, as "Who is safe: winning team"."""
    switched = (name for name in BLACKTOP if getattr(rules, name) != getattr(HouseRules(), name))
    named = (f"{BLACKTOP[name].title}: {option_of(rules, name).label.lower()}" for name in switched)
    return " · ".join(named) or "Standard house rules"


def house_rule_control(name: str, chosen: str, on_switch: Handler) -> Html:
    """The handler is given the rule's name and its new option, which `HouseRules.switched` takes."""
    rule, choose = BLACKTOP[name], call(on_switch.method, *on_switch.args, name)
    labels = {word: option.label for word, option in rule.options.items()}
    buttons, example = segmented(rule.title, labels, chosen, choose), rule.options[chosen].example
    return el("div.setting", el("span", rule.title), buttons, el("small", example))


def house_rule_controls(rules: HouseRules, on_switch: Handler, label: str = "House rules") -> Html:
    controls = (house_rule_control(name, getattr(rules, name), on_switch) for name in BLACKTOP)
    return el("div.house-rules", controls, role="group", aria_label=label)
