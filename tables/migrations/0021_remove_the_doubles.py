from django.db import migrations, models

import tables.models.base

MOVED = {
    "table": "successor generation length started_at played_out result counted play_now",
    "contest": "old_result after name level stored_rules starting_chips min_bet max_bet quick hours",
    "club": "generation",
    "bankroll": "muted removed entered forfeited",
    "watcher": "bankroll muted removed",
    "seat": "counting quizzed corrected counted_round told_round count_answer",
}
ENDINGS = [
    ("left", "You left the table"),
    ("game_over", "Game over"),
    ("idle", "Your seat was freed after 30 idle minutes"),
    ("removed", "You were removed from the table"),
    ("freed", "The host freed your seat"),
    ("closed", "The table closed"),
    ("finished", "It was played to the end"),
]


class Migration(migrations.Migration):
    dependencies = [("tables", "0020_fill_contests_and_memberships")]

    operations = [
        migrations.RemoveIndex("contest", "challenge_open"),
        migrations.AddIndex(
            "contest",
            models.Index(condition=models.Q(ended_at=None), fields=["id"], name="contest_open"),
        ),
        migrations.AlterField(
            "seat", "leaving", models.CharField(blank=True, choices=ENDINGS, max_length=10)
        ),
        migrations.AlterField(
            "sitting", "ending", models.CharField(blank=True, choices=ENDINGS, max_length=10)
        ),
        migrations.RemoveIndex("bankroll", "bankroll_removed"),
        migrations.RemoveIndex("watcher", "watcher_removed"),
        *(
            migrations.RemoveField(model, field)
            for model, fields in MOVED.items()
            for field in fields.split()
        ),
        *map(migrations.DeleteModel, ("Placing", "Result", "Carryover")),
        migrations.AlterField(
            "preset",
            "key",
            models.CharField(
                default=tables.models.base.random_id, editable=False, max_length=20, unique=True
            ),
        ),
        migrations.AddIndex(
            "table",
            models.Index(
                condition=models.Q(closed_at=None, contest__isnull=False),
                fields=["contest"],
                name="contest_in_play",
            ),
        ),
    ]
