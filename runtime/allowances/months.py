"""An allowance is for a calendar month, in UTC."""

from datetime import UTC, datetime, timedelta

# The largest that can be set. A browser's numbers hold it exactly.
MOST_TOKENS = 10**15


def this_month() -> str:
    return f"{datetime.now(UTC):%Y-%m}"


def renewal(month: str) -> datetime:
    first = datetime.strptime(month, "%Y-%m").replace(tzinfo=UTC)
    return (first + timedelta(days=31)).replace(day=1)
