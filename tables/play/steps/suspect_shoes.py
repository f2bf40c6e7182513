"""Which shoes may have come back from a backup, after their seeds were published.

Nothing in a database can show that it was restored. So a process doubts every shoe that was there
when it started, or last lost touch. Ids only rise, so one number marks them all, with no write
and no clock."""

from django.db.models import Max

from tables.models import Shoe

_up_to: int | None = None  # None is whatever is there at the next look


def newest_shoe() -> int:
    return Shoe.objects.aggregate(pk=Max("pk"))["pk"] or 0


def doubt_all() -> None:
    global _up_to
    _up_to = None


def last_doubted() -> int:
    global _up_to
    if (pk := _up_to) is None:
        pk = _up_to = newest_shoe()
    return pk


def trust(new: Shoe) -> None:
    """One that this process has just made."""
    global _up_to
    if (pk := _up_to) is None or pk >= new.pk:
        _up_to = new.pk - 1
