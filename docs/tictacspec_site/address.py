"""Finds the address of the repository that the site is being built from."""

import os
import re
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

_SCP_STYLE = re.compile(r"(?:[^@/]+@)?(?P<host>[^:/]{2,}):(?!//)(?P<path>.+)")


def pinned_address(checkout: Path) -> str | None:
    """Return the repository's address and the commit, in pip's form `ADDRESS@COMMIT`.

    Return None if the checkout has no address that others could use.
    """
    address = _named_by_ci() or _web_address(_git(checkout, "remote", "get-url", "origin"))
    commit = _git(checkout, "rev-parse", "--verify", "HEAD")
    return f"{address}@{commit}" if address and commit else None


def _named_by_ci() -> str | None:
    server, repository = os.environ.get("GITHUB_SERVER_URL"), os.environ.get("GITHUB_REPOSITORY")
    return f"{server}/{repository}" if server and repository else None


def _web_address(remote: str) -> str | None:
    """Turn a git remote into a web address, without the user name or token that it may hold."""
    if scp := _SCP_STYLE.fullmatch(remote):
        remote = f"ssh://{scp['host']}/{scp['path'].lstrip('/')}"
    url = urlsplit(remote)
    if url.scheme == "ssh":
        return f"https://{url.hostname}{url.path}"
    if url.scheme in ("http", "https"):
        return f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path}"
    return None


def _git(checkout: Path, *arguments: str) -> str:
    """Return what git prints, or nothing if this is no repository or has no such remote."""
    if not (checkout / ".git").exists():
        return ""
    done = subprocess.run(["git", *arguments], cwd=checkout, capture_output=True, text=True)
    return done.stdout.strip() if done.returncode == 0 else ""
