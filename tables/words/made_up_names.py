import secrets

from django.utils.translation import gettext_lazy

NAMES = (
    gettext_lazy("Lucky Otter"),
    gettext_lazy("Bold Badger"),
    gettext_lazy("Calm Heron"),
    gettext_lazy("Sly Fox"),
    gettext_lazy("Brave Wren"),
    gettext_lazy("Quick Hare"),
    gettext_lazy("Wise Owl"),
    gettext_lazy("Cool Seal"),
    gettext_lazy("Keen Lynx"),
    gettext_lazy("Merry Mole"),
    gettext_lazy("Steady Yak"),
    gettext_lazy("Sharp Hawk"),
    gettext_lazy("Jolly Panda"),
    gettext_lazy("Quiet Moose"),
    gettext_lazy("Daring Duck"),
)


def made_up_name() -> str:
    """For someone who has not been asked for theirs."""
    return str(secrets.choice(NAMES))
