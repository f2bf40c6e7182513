"""The audit, the clean-up, and what follows a restore or a clock put back."""
