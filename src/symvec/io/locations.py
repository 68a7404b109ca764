"""Where the project's own files and the user's cache are."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs


def cache_folder(name: str) -> Path:
    """Return a folder in the cache (``SYMVEC_CACHE``) that only its user can open, making it."""
    root = Path(os.environ.get("SYMVEC_CACHE") or platformdirs.user_cache_dir("symvec"))
    folder = root / name
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(OSError):  # a cache that is read-only, or another user's, stays as it is
        folder.chmod(0o700)
    return folder


def project_file(name: str) -> Path:
    """Return the path of something that the project made: a toy corpus, a probe, a recorded run.

    >>> project_file("results").is_dir()
    True
    """
    package = Path(__file__).resolve().parents[1]
    checkout = package.parents[1]
    in_checkout = package.parent.name == "src" and (checkout / "pyproject.toml").exists()
    return (checkout if in_checkout else package) / "data" / name
