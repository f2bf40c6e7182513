"""The steps that services are made of. Each changes a locked Game; `saving` writes it."""
