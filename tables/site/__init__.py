"""The site's own pages: who runs it, what it keeps, and what its owner can do."""
