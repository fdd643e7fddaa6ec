"""The vectors that have been built before, kept in the user's cache.

A file holds one family, as built for one kind of engine. Its name is a digest of everything that
shapes the vectors, so a file is never out of date. Whatever goes wrong here only costs time.
"""

import hashlib
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
from platformdirs import user_cache_path

import tictacspec
from tictacspec.conformance.vectors.vector import Vector
from tictacspec.records.spec_text import SPEC
from tictacspec.records.writing import replacing

MOST_BYTES = 200 * 2**20

_SOURCE_FOLDERS = ("games", "records", "protocol", "conformance/vectors")
_DIGEST_BYTES = hashlib.sha256().digest_size


class Store:
    """A folder of families. With no folder, every family is built afresh."""

    def __init__(self, folder: Path | None, most_bytes: int = MOST_BYTES) -> None:
        self._folder = folder
        self._most_bytes = most_bytes

    @classmethod
    def in_user_cache(cls) -> "Store":
        """Return the user's store. A user with no home folder, as in a container, has none."""
        try:
            folder = user_cache_path("tictacspec", appauthor=False) / "vectors"
        except (RuntimeError, OSError):
            return cls(None)
        return cls(folder if folder.is_absolute() else None)

    def vectors(self, recipe: str, build: Callable[[], Iterable[Vector]]) -> Iterator[Vector]:
        """Yield the vectors that `recipe` names. If they have to be built, keep them."""
        if self._folder is None:
            yield from build()
            return
        path = self._folder / hashlib.sha256(_source_digest() + recipe.encode()).hexdigest()
        if (packed := _load(path)) is not None:
            for data in packed:
                yield msgspec.msgpack.decode(zlib.decompress(data), type=Vector)
            return
        packed = []
        for vector in build():
            packed.append(zlib.compress(msgspec.msgpack.encode(vector), 1))
            yield vector
        with suppress(OSError):
            _save(path, packed)
            self._drop_least_used(self._folder)

    def _drop_least_used(self, folder: Path) -> None:
        files = [(path.stat(), path) for path in folder.iterdir()]
        total = sum(status.st_size for status, _ in files)
        for status, path in sorted(files, key=lambda file: file[0].st_mtime):
            if total <= self._most_bytes:
                return
            path.unlink(missing_ok=True)
            total -= status.st_size


NO_STORE = Store(None)


def _load(path: Path) -> list[bytes] | None:
    """Return a file's packed vectors, or None if it is missing or damaged."""
    try:
        data = path.read_bytes()
    except OSError:
        return None
    digest, content = data[:_DIGEST_BYTES], data[_DIGEST_BYTES:]
    if digest != _content_digest(path, content):
        return None
    with suppress(OSError):
        path.touch()  # to mark it as recently used
    return msgspec.msgpack.decode(content, type=list[bytes])


def _save(path: Path, packed: list[bytes]) -> None:
    """Write the file whole or not at all, so that runs can share the folder."""
    content = msgspec.msgpack.encode(packed)
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(_content_digest(path, content) + content)


def _content_digest(path: Path, content: bytes) -> bytes:
    """The name counts too, so that one family's file can't pass for another's."""
    return hashlib.sha256(path.name.encode() + content).digest()


@cache
def _source_digest() -> bytes:
    """Return a digest of the code and the examples that vectors are built from."""
    package = Path(tictacspec.__file__).parent
    sources = [path for folder in _SOURCE_FOLDERS for path in (package / folder).rglob("*")]
    digest = hashlib.sha256(sys.version.encode())  # generated games depend on Python's `random`
    for path in sorted(sources):
        if path.suffix in (".py", ".json"):
            digest.update(path.read_bytes())
    for page in sorted(SPEC.iterdir(), key=lambda page: page.name):
        if page.name.endswith(".md"):
            digest.update(page.read_bytes())
    return digest.digest()
