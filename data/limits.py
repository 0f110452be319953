"""The largest table that is accepted."""

MOST_MEGABYTES = 50
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_ROWS = 200_000
MOST_COLUMNS = 500
