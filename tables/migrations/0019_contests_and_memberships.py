"""Adds what 0020 fills. 0021 then removes what it was filled from."""

from django.conf import settings
from django.db import migrations, models
from django.db.models import CASCADE, PROTECT, SET_NULL, Q


def new_id() -> tuple[str, models.BigAutoField]:
    return "id", models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


def flag() -> models.BooleanField:
    return models.BooleanField(default=False)


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0018_claims_and_owner"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.DeleteModel("Match"),
        migrations.RemoveConstraint("table", "one_entry_each"),
        migrations.RemoveIndex("table", "entry_in_play"),
        migrations.RenameModel("Challenge", "Contest"),
        migrations.RenameField("table", "challenge", "contest"),
        migrations.RenameField("contest", "result", "old_result"),
        migrations.AddField(
            "contest",
            "kind",
            models.CharField(max_length=10, default="challenge"),
            preserve_default=False,
        ),
        migrations.AddField(
            "contest", "stored_terms", models.JSONField(default=dict, editable=False)
        ),
        migrations.AddField("contest", "started_at", models.DateTimeField(null=True)),
        migrations.AddField("contest", "friendly", flag()),
        migrations.AddField(
            "contest",
            "result_id",
            models.CharField(max_length=20, null=True, unique=True),
        ),
        migrations.AddField(
            "contest", "rounds_played", models.PositiveSmallIntegerField(default=0)
        ),
        migrations.AddField("contest", "decided", flag()),
        migrations.AddField("contest", "in_record", flag()),
        migrations.AlterField("contest", "closes_at", models.DateTimeField(null=True)),
        migrations.AlterField(
            "contest", "seed", models.CharField(blank=True, editable=False, max_length=64)
        ),
        migrations.AlterField(
            "contest",
            "club",
            models.ForeignKey("tables.club", PROTECT, null=True, related_name="contests"),
        ),
        migrations.AlterField(
            "contest",
            "host",
            models.ForeignKey("tables.player", PROTECT, null=True, related_name="contests"),
        ),
        migrations.AlterField(
            "table",
            "contest",
            models.ForeignKey("tables.contest", PROTECT, null=True, related_name="tables"),
        ),
        migrations.AddField(
            "table", "preset", models.CharField(blank=True, editable=False, max_length=20)
        ),
        migrations.AddField("table", "house_rules", flag()),
        migrations.AddField("preset", "key", models.CharField(max_length=20, null=True)),
        migrations.AddField("bankroll", "bot", flag()),
        migrations.AddField("bankroll", "namesake", models.PositiveSmallIntegerField(default=0)),
        migrations.AddField("club", "last_setup", models.JSONField(default=dict)),
        migrations.AddField("club", "replaced_links", models.JSONField(default=list)),
        migrations.AddField(
            "player",
            "own_table",
            models.ForeignKey("tables.table", SET_NULL, null=True, related_name="+"),
        ),
        migrations.CreateModel(
            "Entrant",
            [
                new_id(),
                ("contest", models.ForeignKey("tables.contest", PROTECT, related_name="entrants")),
                (
                    "bankroll",
                    models.OneToOneField("tables.bankroll", PROTECT, related_name="entrant"),
                ),
                ("counted", models.BooleanField(default=True)),
                ("let_in", flag()),
                (
                    "fate",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("forfeited", "Forfeited"),
                            ("dropped", "Dropped"),
                            ("unfinished", "Unfinished"),
                        ],
                        max_length=10,
                    ),
                ),
                ("place", models.PositiveIntegerField(null=True)),
                ("chips", models.BigIntegerField(null=True)),
            ],
            options={"ordering": ["place", "bankroll_id"]},
        ),
        migrations.CreateModel(
            "Membership",
            [
                new_id(),
                (
                    "club",
                    models.ForeignKey(
                        "tables.club", CASCADE, db_index=False, related_name="memberships"
                    ),
                ),
                ("player", models.ForeignKey("tables.player", CASCADE, related_name="memberships")),
                ("admitted", flag()),
                ("names", models.JSONField(default=list)),
                ("muted", flag()),
                ("removed", flag()),
                ("asks_as", models.CharField(blank=True, max_length=960)),
                ("seen_at", models.DateTimeField(null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=["club", "player"], name="one_membership")
                ],
                "indexes": [
                    models.Index(fields=["club"], name="removed_members", condition=Q(removed=True))
                ],
            },
        ),
        migrations.CreateModel(
            "Coaching",
            [
                new_id(),
                (
                    "table",
                    models.ForeignKey(
                        "tables.table", CASCADE, db_index=False, related_name="coaching"
                    ),
                ),
                ("player", models.ForeignKey("tables.player", CASCADE, related_name="coaching")),
                ("counting", flag()),
                ("quizzed", flag()),
                ("corrected", flag()),
                ("counted_round", models.PositiveIntegerField(null=True)),
                ("told_round", models.PositiveIntegerField(null=True)),
                ("count_answer", models.SmallIntegerField(null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=["table", "player"], name="one_coaching")
                ]
            },
        ),
        migrations.CreateModel(
            "Username",
            [
                new_id(),
                (
                    "user",
                    models.OneToOneField(settings.AUTH_USER_MODEL, CASCADE, related_name="folded"),
                ),
                ("key", models.TextField(db_index=True)),
            ],
        ),
    ]
