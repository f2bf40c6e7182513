"""The lesson for someone who has never played. It stores nothing, and touches no table."""
