"""One table: the locked game, its services, and what each viewer may see of it."""
