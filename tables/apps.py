from django.apps import AppConfig
from django.conf import settings
from django.contrib.admin import apps as admin_apps
from django.db.backends.signals import connection_created
from django.db.models.signals import post_save, pre_delete


class TablesConfig(AppConfig):
    name = "tables"
    verbose_name = "Blackjack"
    default = True

    def ready(self) -> None:
        from tables.accounts import services
        from tables.common import transactions

        connection_created.connect(transactions.limit_waiting)
        post_save.connect(services.on_user_saved, settings.AUTH_USER_MODEL)
        pre_delete.connect(services.on_user_deleted, settings.AUTH_USER_MODEL)


class OperatorConfig(admin_apps.AdminConfig):
    default_site = "tables.admin_site.OperatorSite"
    default = False
