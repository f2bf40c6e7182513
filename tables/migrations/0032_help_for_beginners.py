from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0031_simple_games_last"),
    ]

    operations = [
        migrations.AddField(
            model_name="bankroll",
            name="hinted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="moves_met",
            field=models.CharField(blank=True, editable=False, max_length=200),
        ),
    ]
