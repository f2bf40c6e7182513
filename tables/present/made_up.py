import secrets

from tables.phrases import _

NAMES = (
    *(_("Lucky Otter"), _("Bold Badger"), _("Calm Heron"), _("Sly Fox"), _("Brave Wren")),
    *(_("Quick Hare"), _("Wise Owl"), _("Cool Seal"), _("Keen Lynx"), _("Merry Mole")),
    *(_("Steady Yak"), _("Sharp Hawk"), _("Jolly Panda"), _("Quiet Moose"), _("Daring Duck")),
)


def made_up_name() -> str:
    """For someone who has not been asked for theirs."""
    return str(secrets.choice(NAMES))
