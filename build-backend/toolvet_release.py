"""Finds and downloads the wheel of the release that was built from the checkout in the working folder."""

from __future__ import annotations

import hashlib
import os
import re
import subprocess
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import urlopen

from packaging.tags import sys_tags
from packaging.utils import parse_wheel_filename

TIMEOUT_SECONDS = 30


class NoRelease(Exception):
    """No release has a wheel for this source and platform."""


class BrokenRelease(Exception):
    """This source was released, but the release's wheel cannot be verified."""


class Wheel(NamedTuple):
    url: str
    name: str
    checksum: str


def find_wheel() -> Wheel:
    commit = unmodified_commit()
    release = f"{repository_url()}/releases/download/v{version()}"
    # A tag would not do: pre-commit's clone has none, and a tag can be moved after its release.
    if fetch(f"{release}/COMMIT", NoRelease).strip() != commit.encode():
        raise NoRelease(f"{release} was built from another commit")
    name, checksum = choose_wheel(fetch(f"{release}/SHA256SUMS", BrokenRelease).decode(errors="replace"))
    return Wheel(f"{release}/{name}", name, checksum)


def download(wheel: Wheel) -> bytes:
    content = fetch(wheel.url, BrokenRelease)
    found = hashlib.sha256(content).hexdigest()
    if found != wheel.checksum:
        raise BrokenRelease(
            f"{wheel.url} does not have the checksum that the release lists: it has {found}, not {wheel.checksum}"
        )
    return content


def unmodified_commit() -> str:
    # Without this check, git would answer for a repository further up.
    if not Path(".git").exists():
        raise NoRelease("this is not a git checkout")
    edited = git("status", "--porcelain", "--untracked-files=no")
    # The build also reads the files that only the user's own git settings ignore. It reads no hidden file at the
    # top, where installers leave markers such as virtualenv's `.venv`.
    added = git("ls-files", "--others", "--exclude-per-directory=.gitignore", "--exclude=/.*")
    if edited or added:
        raise NoRelease("the checkout has changes")
    return git("rev-parse", "HEAD")


def repository_url() -> str:
    """The web address of the remote `origin`, without credentials."""
    remote = git("config", "--default=", "--get", "remote.origin.url")
    parts = urlsplit(re.sub(r"^([\w.-]+@[\w.-]+):/?", r"ssh://\1/", remote))
    if parts.scheme in ("http", "https"):
        site = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
    elif parts.scheme == "ssh":
        site = f"https://{parts.hostname}"
    else:
        raise NoRelease("the checkout was not cloned from a web site")
    return site + re.sub(r"(\.git)?/*$", "", parts.path)


def version() -> str:
    # tomllib needs Python 3.11.
    versions: list[str] = re.findall(r'^version = "(.+)"', Path("Cargo.toml").read_text("utf-8"), re.MULTILINE)
    return versions[0]


def choose_wheel(checksums: str) -> tuple[str, str]:
    """The name and the checksum of the listed wheel that suits this Python best."""
    wheels = re.findall(r"^([0-9a-f]{64})  (toolvet-[\w.+-]+\.whl)$", checksums, re.MULTILINE)
    if not wheels:
        raise BrokenRelease("the release's SHA256SUMS has no checksum for any wheel")
    by_tag = {tag: (name, checksum) for checksum, name in wheels for tag in parse_wheel_filename(name)[3]}
    for tag in sys_tags():
        if tag in by_tag:
            return by_tag[tag]
    raise NoRelease("the release has no wheel for this platform")


def fetch(url: str, failure: type[Exception]) -> bytes:
    try:
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            return bytes(response.read())
    except (OSError, HTTPException, ValueError) as error:
        raise failure(f"{url} could not be downloaded: {error}") from error


def git(*arguments: str) -> str:
    # During a commit, variables such as GIT_INDEX_FILE point at the repository that the hook checks.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    try:
        output = subprocess.run(["git", *arguments], env=environment, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        raise NoRelease(f"`git {' '.join(arguments)}` failed") from error
    return output.decode(errors="replace").strip()
