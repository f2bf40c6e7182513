"""A stream does not send again what its page already has. In a region that has changed, a run of
tags that is as it was becomes `<!--3-9-->`: pieces 3 to 8 of the last copy that the stream sent.
static/js/table/abridged.js puts them back."""

from functools import lru_cache

from tables.room.rendering import Region

BETWEEN = "> <"  # pieces. Text is escaped, so it holds neither this nor a mark
WORTH_A_MARK = 12  # characters


@lru_cache(maxsize=64)  # everyone at a table takes the same step
def abridged(region: Region, before: Region | None) -> Region:
    """A form comes whole, so that a program can play from the stream."""
    if not before or "<form" in region.html:
        return region
    old = _pieces(before)
    pieces: list[str] = []
    places = {piece: place for place, piece in reversed(list(enumerate(old)))}
    start = end = 0  # of the run that is open
    for piece in _pieces(region):
        if start < end < len(old) and old[end] == piece:
            end += 1
            pieces[-1] = f"!--{start}-{end}--"
        elif piece in places and len(piece) > WORTH_A_MARK:
            start, end = places[piece], places[piece] + 1
            pieces.append(f"!--{start}-{end}--")
        else:
            start = end = 0
            pieces.append(piece)
    return region._replace(html=f"<{BETWEEN.join(pieces)}>")


def _pieces(region: Region) -> list[str]:
    return region.html[1:-1].split(BETWEEN)
