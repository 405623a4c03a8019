"""Cron lines."""

from datetime import UTC, datetime, tzinfo

_SHORTHANDS = {"@hourly": "0 * * * *", "@daily": "0 0 * * *", "@weekly": "0 0 * * 0", "@monthly": "0 0 1 * *"}


def check_cron(line: str) -> str:
    """The line in its plain form. Raises ValueError."""
    from cronsim import CronSim, CronSimError

    plain = _SHORTHANDS.get(line.strip().lower(), " ".join(line.split()))
    try:
        if len(plain.split()) != 5:
            raise CronSimError("it needs five fields")
        next(CronSim(plain, datetime.now(UTC)))
    except (CronSimError, StopIteration) as error:
        cause = str(error).lower() or "it never comes"
        raise ValueError(f'{line!r} is not a cron line: {cause}. Write it like "0 6 * * MON", in quotes.') from None
    return plain


def next_after(line: str, moment: datetime, zone: tzinfo) -> datetime:
    from cronsim import CronSim

    return next(CronSim(line, moment.astimezone(zone)))
