"""A site can ask newcomers for a passphrase."""
