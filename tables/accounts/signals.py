"""Each feature keeps its own rows right when players change. apps.py says who listens."""

from django.dispatch import Signal

merging = Signal()  # with `guest` and `player`, in the transaction that holds them and their tables
merged = Signal()  # with `player`, after it
leaving = Signal()  # with `player`, who has no browser left, and whether that is `for_good`
