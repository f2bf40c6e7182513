"""The table page and the big screen: their regions, and the posts that they send."""
