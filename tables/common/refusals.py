from django.utils.translation import gettext_lazy

from tables.words import Words

_MOVED_ON = gettext_lazy("The table had moved on. This is how it stands now.")


class Refusal(Exception):
    """Nothing was changed. The message tells a person why, and the code tells a program."""

    code = "refused"

    def __init__(self, *message: object, code: str = "") -> None:
        super().__init__(*message)
        self.code = code or self.code


class Stale(Refusal):
    """The form was for a decision that has passed."""

    code = "stale"

    def __init__(self, message: Words = _MOVED_ON, *, code: str = "") -> None:
        super().__init__(message, code=code)


class TooFast(Refusal):
    code = "too_fast"
