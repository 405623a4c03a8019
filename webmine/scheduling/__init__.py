"""Unattended runs. The `timetable` says what is due, and `submitting` sends it to scrapyd's `nodes`."""
