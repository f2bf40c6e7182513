from hypothesis import strategies as st

from tables.engine.rules import CHOICES, RANGES, Rules


@st.composite
def any_rules(draw):
    hole_card = draw(st.booleans())
    win_pays = draw(st.sampled_from(CHOICES["win_pays"]))
    flags = "dealer_hits_soft_17 natural_always_wins dealer_wins_ties double_after_split"
    return Rules(
        decks=draw(st.sampled_from(RANGES["decks"])),
        penetration=draw(st.sampled_from([0, 0.5, 0.85])),
        hole_card=hole_card,
        surrender=hole_card and draw(st.booleans()),
        win_pays=win_pays,
        natural_pays="3:2" if win_pays == "3:2" else draw(st.sampled_from(CHOICES["natural_pays"])),
        double=draw(st.sampled_from(CHOICES["double"])),
        max_hands=draw(st.sampled_from(RANGES["max_hands"])),
        max_cards=draw(st.sampled_from([None, 3, 4, 5, 21])),
        **{key: draw(st.booleans()) for key in [*flags.split(), "resplit_aces", "insurance"]},
    )
