"""Every read that a page needs. Nothing here writes."""
