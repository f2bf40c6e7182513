from django.contrib.auth.models import User
from django.db.models import Q


def has_an_operator() -> bool:
    """One who has been switched off counts: someone has decided who runs this site."""
    return User.objects.filter(Q(is_superuser=True) | Q(is_staff=True)).exists()
