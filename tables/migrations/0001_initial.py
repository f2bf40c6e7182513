import django.core.validators
import django.db.models.deletion
import django.db.models.expressions
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tables.models.base
import tables.models.rounds
import tables.models.site


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Preset",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=30, unique=True)),
                ("blurb", models.CharField(max_length=120, verbose_name="one line about it")),
                (
                    "rules",
                    models.JSONField(
                        blank=True, default=dict, validators=[tables.models.site.valid_rules]
                    ),
                ),
                (
                    "seats",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(7),
                        ],
                    ),
                ),
                (
                    "starting_chips",
                    models.PositiveIntegerField(
                        default=1000,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                    ),
                ),
                (
                    "min_bet",
                    models.PositiveIntegerField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                        verbose_name="lowest bet",
                    ),
                ),
                (
                    "max_bet",
                    models.PositiveIntegerField(
                        blank=True,
                        default=500,
                        help_text="Empty means all you hold, up to the site's highest bet.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                        verbose_name="highest bet",
                    ),
                ),
                (
                    "rebuys",
                    models.BooleanField(
                        default=True, help_text="Without them, going broke is game over."
                    ),
                ),
                (
                    "position",
                    models.PositiveSmallIntegerField(
                        default=10,
                        help_text="Presets are offered in this order. The first is the default.",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="A retired preset is no longer offered. Its tables play on.",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="Sitting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rounds", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("losses", models.PositiveIntegerField(default=0)),
                ("pushes", models.PositiveIntegerField(default=0)),
                ("naturals", models.PositiveIntegerField(default=0)),
                ("net", models.BigIntegerField(default=0)),
                ("biggest_win", models.PositiveBigIntegerField(default=0)),
                (
                    "public_id",
                    models.CharField(
                        default=tables.models.base.random_id, max_length=20, unique=True
                    ),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("left", "You left the table"),
                            ("game_over", "Game over"),
                            ("idle", "Your seat was freed after 30 idle minutes"),
                            ("removed", "You were removed from the table"),
                            ("closed", "The table closed"),
                        ],
                        max_length=10,
                    ),
                ),
                ("starting_chips", models.BigIntegerField()),
                ("added_chips", models.BigIntegerField(default=0)),
                ("rebuys", models.PositiveIntegerField(default=0)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=tables.models.base.random_id, max_length=20, unique=True
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("offset", models.PositiveSmallIntegerField()),
                ("record", models.JSONField()),
                ("movers", models.JSONField(default=list)),
                ("dealt_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("settled_at", models.DateTimeField(db_index=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Shoe",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("version", models.PositiveSmallIntegerField(default=1)),
                (
                    "seed",
                    models.CharField(
                        default=tables.models.rounds.new_seed, editable=False, max_length=64
                    ),
                ),
                ("player_seeds", models.JSONField(default=dict)),
                ("dealt", models.PositiveSmallIntegerField(default=0)),
                ("shown", models.JSONField(default=dict)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("retired_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Usage",
            fields=[
                ("key", models.CharField(max_length=80, primary_key=True, serialize=False)),
                ("ends", models.BigIntegerField(help_text="When the window ends, in Unix time.")),
                ("used", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rounds", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("losses", models.PositiveIntegerField(default=0)),
                ("pushes", models.PositiveIntegerField(default=0)),
                ("naturals", models.PositiveIntegerField(default=0)),
                ("net", models.BigIntegerField(default=0)),
                ("biggest_win", models.PositiveBigIntegerField(default=0)),
                ("name", models.CharField(max_length=24)),
                ("bot", models.BooleanField(default=False)),
                ("banned", models.BooleanField(default=False)),
                ("deleted", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="player",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Handover",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="tables.player"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="tables.player"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Bankroll",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rounds", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("losses", models.PositiveIntegerField(default=0)),
                ("pushes", models.PositiveIntegerField(default=0)),
                ("naturals", models.PositiveIntegerField(default=0)),
                ("net", models.BigIntegerField(default=0)),
                ("biggest_win", models.PositiveBigIntegerField(default=0)),
                ("slot", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=32)),
                ("balance", models.BigIntegerField(default=0)),
                ("stake", models.BigIntegerField(default=0)),
                ("rebuys", models.PositiveIntegerField(default=0)),
                ("muted", models.BooleanField(default=False)),
                ("removed", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="bankrolls",
                        to="tables.player",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "sitting",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="tables.sitting",
                    ),
                ),
                ("rounds", models.PositiveIntegerField(default=0)),
                ("wagered", models.BigIntegerField(default=0)),
                ("net", models.BigIntegerField(default=0)),
                ("decisions", models.PositiveIntegerField(default=0)),
                ("mistakes", models.PositiveIntegerField(default=0)),
                ("cost", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.AddField(
            model_name="sitting",
            name="bankroll",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="sittings",
                to="tables.bankroll",
            ),
        ),
        migrations.AddField(
            model_name="sitting",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="sittings",
                to="tables.player",
            ),
        ),
        migrations.CreateModel(
            name="Play",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveSmallIntegerField()),
                ("staked", models.BigIntegerField()),
                ("returned", models.BigIntegerField()),
                ("outcomes", models.JSONField()),
                ("sitting_number", models.PositiveIntegerField()),
                ("balance", models.BigIntegerField()),
                ("bankroll_number", models.PositiveIntegerField()),
                ("bankroll_net", models.BigIntegerField()),
                ("player_number", models.PositiveIntegerField()),
                ("player_net", models.BigIntegerField()),
                ("graded", models.BooleanField(default=False)),
                (
                    "bankroll",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="plays",
                        to="tables.bankroll",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="plays",
                        to="tables.player",
                    ),
                ),
                (
                    "sitting",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="plays",
                        to="tables.sitting",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="plays",
                        to="tables.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mistake",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("move", models.PositiveSmallIntegerField()),
                ("cost", models.BigIntegerField()),
                ("learned", models.BooleanField(default=False)),
                ("tried_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "play",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="tables.play",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mistakes",
                        to="tables.player",
                    ),
                ),
                (
                    "sitting",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mistakes",
                        to="tables.sitting",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="round",
            name="shoe",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="rounds", to="tables.shoe"
            ),
        ),
        migrations.CreateModel(
            name="SiteLimits",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "max_seats",
                    models.PositiveSmallIntegerField(
                        default=5,
                        help_text="The most that a host may choose, from 1 to 7.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(7),
                        ],
                        verbose_name="seats at a table",
                    ),
                ),
                (
                    "lowest_bet",
                    models.PositiveIntegerField(
                        default=1,
                        help_text="No table's minimum bet may be below this. A preset's is raised to it.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                    ),
                ),
                (
                    "highest_bet",
                    models.PositiveIntegerField(
                        default=100000,
                        help_text="No table's maximum bet may be above this, “all you hold” included.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                    ),
                ),
                (
                    "starting_chips",
                    models.PositiveIntegerField(
                        default=5000000,
                        help_text="The most that a table may give each player. A preset's are lowered to it.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                        verbose_name="most starting chips",
                    ),
                ),
                (
                    "shortest_clock",
                    models.PositiveSmallIntegerField(
                        default=10,
                        help_text="The shortest turn clock that a host may choose, in seconds.",
                        validators=[
                            django.core.validators.MinValueValidator(5),
                            django.core.validators.MaxValueValidator(600),
                        ],
                    ),
                ),
                (
                    "default_clock",
                    models.PositiveSmallIntegerField(
                        default=30,
                        help_text="The turn clock unless the host chooses another, in seconds.",
                        validators=[
                            django.core.validators.MinValueValidator(5),
                            django.core.validators.MaxValueValidator(600),
                        ],
                    ),
                ),
                (
                    "longest_clock",
                    models.PositiveSmallIntegerField(
                        default=120,
                        help_text="The longest that a host may choose, in seconds. A host may also choose none.",
                        validators=[
                            django.core.validators.MinValueValidator(5),
                            django.core.validators.MaxValueValidator(600),
                        ],
                    ),
                ),
                (
                    "rebuys",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="After this many, going broke is game over. Empty means no limit.",
                        null=True,
                        verbose_name="rebuys in a session",
                    ),
                ),
                (
                    "open_tables",
                    models.PositiveSmallIntegerField(
                        default=20,
                        help_text="How many tables one player may host at once. A table left empty does not count.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="open tables for each player",
                    ),
                ),
                (
                    "new_tables",
                    models.BooleanField(
                        default=True,
                        help_text="Turn this off to let the site wind down.",
                        verbose_name="allow new tables",
                    ),
                ),
                (
                    "chat",
                    models.BooleanField(
                        default=True,
                        help_text="Covers reactions too. Old lines stay.",
                        verbose_name="allow chat",
                    ),
                ),
            ],
            options={
                "verbose_name": "site limits",
                "verbose_name_plural": "site limits",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_row_of_limits"),
                    models.CheckConstraint(
                        condition=models.Q(("lowest_bet__lte", models.F("highest_bet"))),
                        name="site_bets_in_order",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=tables.models.base.random_id,
                        editable=False,
                        max_length=20,
                        unique=True,
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=tables.models.base.random_id,
                        editable=False,
                        max_length=20,
                        unique=True,
                    ),
                ),
                ("name", models.CharField(max_length=50)),
                (
                    "level",
                    models.CharField(
                        choices=[("easy", "Easy"), ("hard", "Hard")], default="easy", max_length=4
                    ),
                ),
                ("stored_rules", models.JSONField(default=dict, editable=False)),
                ("starting_chips", models.PositiveIntegerField()),
                ("rebuys", models.BooleanField()),
                (
                    "min_bet",
                    models.PositiveIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                        verbose_name="lowest bet",
                    ),
                ),
                (
                    "max_bet",
                    models.PositiveIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                        verbose_name="highest bet",
                    ),
                ),
                (
                    "seat_count",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(7),
                        ],
                        verbose_name="seats",
                    ),
                ),
                ("clock_seconds", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("locked", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                ("version", models.PositiveBigIntegerField(default=0)),
                ("feed_version", models.PositiveBigIntegerField(default=0)),
                ("departed", models.JSONField(default=list)),
                ("reveal_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("awaited", models.CharField(blank=True, max_length=40)),
                ("awaited_since", models.DateTimeField(default=django.utils.timezone.now)),
                ("deadline", models.DateTimeField(null=True)),
                ("due_at", models.DateTimeField(null=True)),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hosted",
                        to="tables.player",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.round",
                    ),
                ),
                (
                    "shoe",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tables.shoe",
                    ),
                ),
                (
                    "successor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="shoe",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="shoes",
                to="tables.table",
            ),
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("decisions", models.PositiveIntegerField(default=0)),
                ("bet", models.BigIntegerField(default=0)),
                ("last_bet", models.BigIntegerField(default=0)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                (
                    "leaving",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("left", "You left the table"),
                            ("game_over", "Game over"),
                            ("idle", "Your seat was freed after 30 idle minutes"),
                            ("removed", "You were removed from the table"),
                            ("closed", "The table closed"),
                        ],
                        max_length=10,
                    ),
                ),
                ("sitting_out", models.BooleanField(default=False)),
                ("timeouts", models.PositiveSmallIntegerField(default=0)),
                ("counting", models.BooleanField(default=False)),
                ("away", models.BooleanField(default=False)),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("acted_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "bankroll",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seat",
                        to="tables.bankroll",
                    ),
                ),
                (
                    "sitting",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seat",
                        to="tables.sitting",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="round",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rounds",
                to="tables.table",
            ),
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("notice", models.BooleanField(default=False)),
                ("text", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "bankroll",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="tables.bankroll"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="bankroll",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="bankrolls",
                to="tables.table",
            ),
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("buy_in", "Starting chips"),
                            ("rebuy", "Rebuy"),
                            ("bet", "Bet"),
                            ("refund", "Bet taken back"),
                            ("collect", "Stake collected"),
                            ("payout", "Payout"),
                            ("credit", "Added by the operator"),
                            ("debit", "Taken by the operator"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[("house", "House"), ("balance", "Bankroll"), ("stake", "In play")],
                        max_length=8,
                        verbose_name="from",
                    ),
                ),
                (
                    "target",
                    models.CharField(
                        choices=[("house", "House"), ("balance", "Bankroll"), ("stake", "In play")],
                        max_length=8,
                        verbose_name="to",
                    ),
                ),
                ("amount", models.BigIntegerField()),
                ("reason", models.CharField(blank=True, max_length=400)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "bankroll",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="transfers",
                        to="tables.bankroll",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="transfers",
                        to="tables.round",
                    ),
                ),
            ],
            options={
                "verbose_name": "ledger entry",
                "verbose_name_plural": "ledger",
            },
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "rounds",
                        django.db.models.expressions.CombinedExpression(
                            django.db.models.expressions.CombinedExpression(
                                models.F("wins"), "+", models.F("losses")
                            ),
                            "+",
                            models.F("pushes"),
                        ),
                    )
                ),
                name="player_rounds_add_up",
            ),
        ),
        migrations.AddIndex(
            model_name="sitting",
            index=models.Index(fields=["player", "id"], name="sitting_history"),
        ),
        migrations.AddConstraint(
            model_name="sitting",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "rounds",
                        django.db.models.expressions.CombinedExpression(
                            django.db.models.expressions.CombinedExpression(
                                models.F("wins"), "+", models.F("losses")
                            ),
                            "+",
                            models.F("pushes"),
                        ),
                    )
                ),
                name="sitting_rounds_add_up",
            ),
        ),
        migrations.AddConstraint(
            model_name="sitting",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at", None)),
                fields=("bankroll",),
                name="one_open_sitting",
            ),
        ),
        migrations.AddIndex(
            model_name="mistake",
            index=models.Index(fields=["sitting", "cost"], name="mistake_by_cost"),
        ),
        migrations.AddIndex(
            model_name="mistake",
            index=models.Index(
                condition=models.Q(("learned", False)),
                fields=["player", "tried_at"],
                name="mistake_to_retry",
            ),
        ),
        migrations.AddConstraint(
            model_name="mistake",
            constraint=models.UniqueConstraint(fields=("play", "move"), name="graded_once"),
        ),
        migrations.AddIndex(
            model_name="play",
            index=models.Index(
                condition=models.Q(("graded", False)), fields=["id"], name="play_to_grade"
            ),
        ),
        migrations.AddIndex(
            model_name="play",
            index=models.Index(fields=["bankroll", "bankroll_number"], name="play_of_bankroll"),
        ),
        migrations.AddIndex(
            model_name="play",
            index=models.Index(fields=["player", "player_number"], name="play_of_player"),
        ),
        migrations.AddConstraint(
            model_name="play",
            constraint=models.UniqueConstraint(fields=("round", "place"), name="one_play_a_place"),
        ),
        migrations.AddConstraint(
            model_name="play",
            constraint=models.UniqueConstraint(
                fields=("sitting", "sitting_number"), name="play_numbers"
            ),
        ),
        migrations.AddConstraint(
            model_name="play",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "returned__range",
                        (
                            0,
                            django.db.models.expressions.CombinedExpression(
                                models.Value(3), "*", models.F("staked")
                            ),
                        ),
                    ),
                    ("staked__gt", 0),
                ),
                name="play_amounts",
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="table_due"
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(("min_bet__gte", 1), ("min_bet__lte", models.F("max_bet"))),
                name="table_bets_in_order",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(("starting_chips__gte", models.F("min_bet"))),
                name="table_chips_cover_a_bet",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(("seat_count__range", (1, 7))), name="table_seats_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="shoe",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="shoe_numbers"),
        ),
        migrations.AddConstraint(
            model_name="shoe",
            constraint=models.UniqueConstraint(
                condition=models.Q(("retired_at", None)), fields=("table",), name="one_live_shoe"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("table", "position"), name="one_player_a_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("position__range", (1, 14))), name="seat_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("bet__gte", 0)), name="bet_not_negative"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="round_numbers"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                condition=models.Q(("settled_at", None)),
                fields=("table",),
                name="one_round_in_play",
            ),
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(fields=["table", "id"], name="message_feed"),
        ),
        migrations.AddConstraint(
            model_name="bankroll",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "rounds",
                        django.db.models.expressions.CombinedExpression(
                            django.db.models.expressions.CombinedExpression(
                                models.F("wins"), "+", models.F("losses")
                            ),
                            "+",
                            models.F("pushes"),
                        ),
                    )
                ),
                name="bankroll_rounds_add_up",
            ),
        ),
        migrations.AddConstraint(
            model_name="bankroll",
            constraint=models.UniqueConstraint(
                fields=("table", "player", "slot"), name="one_bankroll_a_slot"
            ),
        ),
        migrations.AddConstraint(
            model_name="bankroll",
            constraint=models.CheckConstraint(
                condition=models.Q(("balance__gte", 0), ("stake__gte", 0)), name="no_debt"
            ),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("amount__gt", 0), models.Q(("source", models.F("target")), _negated=True)
                ),
                name="transfer_moves_chips",
            ),
        ),
    ]
