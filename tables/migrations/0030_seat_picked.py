from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0029_variants")]

    operations = [
        migrations.AddField(
            model_name="seat", name="picked_for", field=models.PositiveIntegerField(null=True)
        ),
    ]
