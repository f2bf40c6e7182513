"""CPython keeps its frames in blocks of 16 KB, and hands one back to the system as soon as it is
empty. Code that goes to and fro across the end of a block, as Django's does under pytest, maps and
unmaps memory at every call: a quarter of the odd-input test's time. A frame that is too large for
half a megabyte gets a block of twice that, and the rest of it holds every call below."""

SLOTS = 70_000  # of eight bytes each


def call(function):
    return function()


call.__code__ = call.__code__.replace(co_stacksize=SLOTS)
