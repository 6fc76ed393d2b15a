"""The files that games deal from: which are kept, which are in use, and their loaded form."""

import asyncio
import hashlib
from collections.abc import Iterable, Sequence
from typing import Any

from protocol.errors import Code, Refusal
from server.errors import found
from server.games.content import ContentKind, StoredFile, Upload
from server.runtime.cache import Cache
from server.runtime.tasks import Tasks
from server.runtime.workers import Pool
from store import content
from store.database import Database

BUILT_IN = "built-in"
_LOADED_OF_AN_EXCLUSIVE_KIND = 32
_LOADED_OF_ANOTHER_KIND = 256


class Library:
    def __init__(
        self, database: Database, kinds: Iterable[ContentKind[Any]], pool: Pool, tasks: Tasks
    ) -> None:
        self.kinds = {kind.name: kind for kind in kinds}
        self.files: dict[str, content.File] = {}
        # By kind: what is in use while no file is chosen.
        self.defaults: dict[str, StoredFile] = {}
        self.built_in: dict[str, StoredFile] = {}
        self._database = database
        self._pool = pool
        self._choosing = asyncio.Lock()
        self._loaded = {
            name: Cache(
                tasks, _LOADED_OF_AN_EXCLUSIVE_KIND if kind.exclusive else _LOADED_OF_ANOTHER_KIND
            )
            for name, kind in self.kinds.items()
        }

    async def open(self) -> None:
        await self._refresh()
        # Kept like any upload, so that a game in play outlives an upgrade that changes it.
        for kind in self.kinds.values():
            if (data := kind.built_in()) is not None:
                file = await self.add(kind, Upload(BUILT_IN, data, ()))
                self.built_in[kind.name] = self.defaults[kind.name] = file

    def kind_named(self, name: str) -> ContentKind[Any]:
        if name not in self.kinds:
            raise Refusal(Code.BAD_REQUEST, f"The kinds of file are {', '.join(self.kinds)}.")
        return self.kinds[name]

    def chosen(self, kind: ContentKind[Any]) -> list[StoredFile]:
        files = self.files.values()
        return [StoredFile(f.hash, f.name) for f in files if f.in_use and f.kind == kind.name]

    def in_use(self, kind: ContentKind[Any]) -> Sequence[StoredFile]:
        default = self.defaults.get(kind.name)
        return self.chosen(kind) or ([default] if default else [])

    async def add(self, kind: ContentKind[Any], upload: Upload) -> StoredFile:
        """Keep a checked file, without putting it to use."""
        digest = await asyncio.to_thread(_hash_of, kind.name, upload)
        if digest not in self.files:
            await self._database.write(
                content.add, digest, kind.name, upload.name, upload.data, upload.preview
            )
            await self._refresh()
        return StoredFile(digest, upload.name)

    async def use(self, digest: str, in_use: bool = True) -> None:
        """Put a kept file to use, in place of any of the same name; or put it aside."""
        file = found(self.files.get(digest), "file")
        kind = self.kinds[file.kind]
        async with self._choosing:
            staying = [other for other in self.chosen(kind) if other.hash != digest]
            if in_use:
                staying = [o for o in staying if not kind.exclusive and o.name != file.name]
                if StoredFile(digest, file.name) != self.defaults.get(kind.name):
                    staying.append(StoredFile(digest, file.name))
            await self._choose(kind, [other.hash for other in staying])

    async def restore_default(self, kind: ContentKind[Any]) -> None:
        async with self._choosing:
            await self._choose(kind, [])

    async def load(self, digest: str) -> Any:
        kind = self.kinds[found(self.files.get(digest), "file").kind]

        async def read() -> Any:
            return await self._pool.run(
                kind.load, await self._database.read(content.data_of, digest)
            )

        return await self._loaded[kind.name].get(digest, read)

    async def _choose(self, kind: ContentKind[Any], digests: Sequence[str]) -> None:
        await self._database.write(content.choose, kind.name, digests)
        await self._refresh()

    async def _refresh(self) -> None:
        # Through the writer, whose order keeps an older listing from replacing a newer one.
        self.files = {file.hash: file for file in await self._database.write(content.catalogue)}


def _hash_of(kind: str, upload: Upload) -> str:
    digest = hashlib.sha256(f"{kind}\0{upload.name}\0".encode())
    digest.update(upload.data)
    return digest.hexdigest()
