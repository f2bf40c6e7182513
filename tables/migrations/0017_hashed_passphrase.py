import hashlib
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import migrations, models
from django.utils.crypto import salted_hmac

from tables.models.site import bare


def hash_it(apps: Any, schema_editor: Any) -> None:
    for site in apps.get_model("tables", "SiteLimits").objects.exclude(passphrase=""):
        cookie = salted_hmac("pass", bare(site.passphrase), algorithm="sha256").hexdigest()
        site.earlier_pass = hashlib.sha256(cookie.encode()).hexdigest()
        site.passphrase = make_password(bare(site.passphrase))
        site.save()


class Migration(migrations.Migration):
    dependencies = [("tables", "0016_open_dailies_and_titles")]

    operations = [
        migrations.AlterField(
            "sitelimits", "passphrase", models.CharField(blank=True, default="", max_length=128)
        ),
        migrations.AddField(
            "sitelimits",
            "earlier_pass",
            models.CharField(blank=True, default="", editable=False, max_length=64),
        ),
        migrations.RunPython(hash_it),
    ]
