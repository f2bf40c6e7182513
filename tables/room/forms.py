"""The count, as someone types it at the table."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

_COUNT = re.compile(r"[-+]?\d{1,3}")


def running_count(text: str) -> int:
    """Read "3", "+3", "- 2" or any script's digits. Raises ValidationError."""
    plain = re.sub(r"[−–—]", "-", "".join(unicodedata.normalize("NFKC", text).split()))
    if not _COUNT.fullmatch(plain):
        raise ValidationError(_("Type the count as a whole number up to 999, such as 3 or -2."))
    return int(plain)
