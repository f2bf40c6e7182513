from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from tables.management import preparation


class Command(createsuperuser.Command):
    """Works before the site has ever been served."""

    def execute(self, *args: Any, **options: Any) -> Any:
        preparation.migrate()
        return super().execute(*args, **options)
