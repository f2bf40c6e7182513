from django.db import migrations, models

import tables.models.site


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0012_table_restart"),
    ]

    operations = [
        migrations.AlterModelOptions(name="message", options={"verbose_name": "chat line"}),
        migrations.AddField(
            model_name="sitelimits",
            name="passphrase",
            field=models.CharField(
                blank=True,
                default="",
                help_text="Empty lets anyone in. Only its letters and digits count, in either case. It can be read here, so use no password of your own.",
                max_length=100,
                validators=[tables.models.site.valid_passphrase],
            ),
        ),
    ]
