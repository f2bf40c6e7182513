from django.apps import AppConfig
from django.conf import settings
from django.contrib.admin import apps as admin_apps
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate, post_save, pre_delete, pre_migrate


class TablesConfig(AppConfig):
    name = "tables"
    verbose_name = "Blackjack"
    default = True

    def ready(self) -> None:
        """Who hears what. A feature knows nothing of those above it, and only announces."""
        from tables.accounts import services, signals
        from tables.coach.practice.services import hand_over
        from tables.common import transactions
        from tables.contests import results
        from tables.contests.challenges.entering import keep_one_entry
        from tables.contests.kinds import KINDS
        from tables.contests.tournaments import advancing
        from tables.contests.tournaments import entering as attendees
        from tables.play import outside_writes
        from tables.play.game import FORMATS
        from tables.play.services import seating
        from tables.play.steps.closing import table_closed

        FORMATS.update({name: kind.format for name, kind in KINDS.items()})
        table_closed.connect(results.note_closed)
        table_closed.connect(advancing.note_closed)
        signals.merging.connect(keep_one_entry)
        signals.merging.connect(attendees.keep_one_place)
        signals.merging.connect(hand_over)
        signals.merged.connect(seating.refresh_tables_of)
        signals.leaving.connect(seating.unseat_everywhere)
        signals.leaving.connect(attendees.withdraw)
        connection_created.connect(outside_writes.watch)
        pre_migrate.connect(outside_writes.pause, self)
        post_migrate.connect(outside_writes.resume, self)
        connection_created.connect(transactions.limit_waiting)
        post_save.connect(services.on_user_saved, settings.AUTH_USER_MODEL)
        pre_delete.connect(services.on_user_deleted, settings.AUTH_USER_MODEL)


class OperatorConfig(admin_apps.AdminConfig):
    default_site = "tables.admin_site.OperatorSite"
    default = False
