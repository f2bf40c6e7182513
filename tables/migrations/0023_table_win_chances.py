from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0022_grades_in_a_match")]

    operations = [
        migrations.AddField(
            model_name="table",
            name="chances",
            field=models.BooleanField(default=True, verbose_name="win chances"),
        ),
    ]
