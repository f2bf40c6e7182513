class Refusal(Exception):
    """Nothing was changed. The message says why, to the person who asked."""


class Stale(Refusal):
    """The form was for a decision that has passed."""

    def __init__(self, message: str = "The table had moved on. This is how it stands now.") -> None:
        super().__init__(message)


class TooFast(Refusal):
    pass
