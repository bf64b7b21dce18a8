"""The program's name and version."""

from importlib import metadata


def name_and_version() -> str:
    """The program's name and version. A checkout that was never installed has no version."""
    try:
        return f"Skirmish Table {metadata.version('skirmish-table')}"
    except metadata.PackageNotFoundError:
        return "Skirmish Table (not installed)"
