from xml.etree.ElementTree import fromstring

from courtside.matchups.drawing import card, card_back, court, crest, move_name
from courtside.matchups.rules import KINDS
from courtside.matchups.season import TEAMS


def test_each_kind_has_its_own_name_and_picture():
    pictures = {tuple(path.get("d") for path in fromstring(card(kind)).find("g")) for kind in KINDS}
    assert len(pictures) == len(set(map(move_name, KINDS))) == 18


def test_a_card_says_all_that_it_is_in_words_with_few_elements():
    for kind in KINDS:
        drawn = fromstring(card(kind))
        words = {str(part).upper() for part in (kind.strategy, kind.style, kind.risk, move_name(kind))}
        assert set(drawn.itertext()) == words
        assert len(list(drawn.iter())) <= 15


def test_each_team_has_its_own_crest_card_back_and_court():
    for draw in (crest, card_back, court):
        assert len({draw(team.club) for team in TEAMS}) == len(TEAMS)
