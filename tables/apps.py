from django.apps import AppConfig
from django.conf import settings
from django.contrib.admin import apps as admin_apps
from django.db.backends.signals import connection_created
from django.db.models.signals import post_save, pre_delete
from django.utils import translation

from . import phrases


class TablesConfig(AppConfig):
    name = "tables"
    verbose_name = "Blackjack"
    default = True

    def ready(self) -> None:
        from .present import numbers
        from .services import players, transactions

        phrases.translate_with(translation)
        phrases.punctuate_with(numbers.punctuate)
        connection_created.connect(transactions.limit_waiting)
        post_save.connect(players.on_user_saved, settings.AUTH_USER_MODEL)
        pre_delete.connect(players.on_user_deleted, settings.AUTH_USER_MODEL)


class OperatorConfig(admin_apps.AdminConfig):
    default_site = "tables.admin_site.OperatorSite"
    default = False
