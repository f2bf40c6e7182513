from django.contrib.auth.models import User
from django.db import IntegrityError
from django.utils.translation import gettext as _

from tables.common.refusals import Refusal
from tables.common.transactions import writing
from tables.models import SiteProfile

from .selectors import has_an_operator


def make_first_operator(*, user: User) -> None:
    """`user` is not yet saved. They get no player, so no browser that plays gains their rights."""
    try:
        with writing():
            # There is no user to lock yet, so two posts take turns on the site's own row.
            SiteProfile.objects.select_for_update().get_or_create(pk=1)
            if has_an_operator():
                raise Refusal(_("This site already has an admin log-in."), code="has_operator")
            user.is_staff = user.is_superuser = True
            user.save()
    except IntegrityError:
        raise Refusal(_("That username has just been taken."), code="username_taken") from None
