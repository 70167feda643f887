"""The policies, libraries and sample data that ship with the package."""

from pathlib import Path

PACKAGE = Path(__file__).parent.parent


def starter_folder(name: str) -> Path:
    """A wheel holds these folders under `starter`; a checkout has them at its root."""
    packaged = PACKAGE / "starter"
    return (packaged if packaged.is_dir() else PACKAGE.parent) / name
