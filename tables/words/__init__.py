"""Numbers, cards and rules in the reader's language."""

from typing import TYPE_CHECKING

from django.utils.functional import lazy

# Text, or lazy text that is translated when it is shown.
if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise as Words
else:
    Words = str

__all__ = ["Words", "filled"]


def _fill(message: Words, **values: object) -> str:
    return message % values


filled = lazy(_fill, str)  # `message % values`, in the language of whoever reads it
