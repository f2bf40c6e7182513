from django.db import models
from django.utils import timezone


class Progress(models.Model):
    """One player's standing in one drill of the practice path."""

    player = models.ForeignKey("Player", models.CASCADE, related_name="progress", db_index=False)
    drill = models.CharField(max_length=10)
    game = models.CharField(max_length=400)  # the rules that bear on its answers, as text
    stored_rules = models.JSONField(default=dict)  # as last chosen
    answers = models.PositiveIntegerField(default=0)
    facts = models.JSONField(default=dict)  # see coach/practice/memory.py
    best_time = models.PositiveIntegerField(null=True)  # in milliseconds
    practised_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "game", "drill"], name="one_progress_each")
        ]

    def __str__(self) -> str:
        return f"Progress of player {self.player_id} in {self.drill}"
