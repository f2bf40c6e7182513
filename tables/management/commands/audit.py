from typing import Any

from django.core.management import BaseCommand, CommandError

from tables.management import preparation
from tables.models import Round, Transfer
from tables.upkeep import audit


class Command(BaseCommand):
    help = "Check the ledger and replay every stored round. It can run during play."
    requires_system_checks: list[str] = []

    def handle(self, **options: Any) -> None:
        preparation.require_database()
        preparation.require_sound_database()
        if preparation.pending_migrations():
            raise CommandError("The database is not up to date. Run `blackjack migrate` first.")
        with audit.one_moment():
            found = 0
            for fault in audit.faults():
                found += 1
                self.stdout.write(f"{fault}.")
            if found:
                raise CommandError(f"The audit found {found} fault{'s' * (found > 1)}.")
            entries, rounds = Transfer.objects.count(), Round.objects.count()
        self.stdout.write(f"All agree: {entries:,} ledger entries and {rounds:,} rounds.")
