from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class TablesConfig(AppConfig):
    name = "tables"
    verbose_name = "Blackjack"
    default = True


class OperatorConfig(admin_apps.AdminConfig):
    default_site = "tables.admin_site.OperatorSite"
    default = False
