"""The games that the `variant` rule chooses between. Each overrides a few of `Standard`'s hooks."""

from .free_bet import FreeBet
from .spanish import Spanish
from .standard import Standard

VARIANTS: dict[str, Standard] = {
    "standard": Standard(),
    "spanish": Spanish(),
    "free_bet": FreeBet(),
}
