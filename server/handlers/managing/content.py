"""Uploads, and the files that games deal from."""

from collections.abc import Sequence

from protocol.base import Ok
from protocol.errors import Code, Refusal
from protocol.previews import ListPreviewRows, PreviewRows
from protocol.uploads import (
    BeginUpload,
    CheckProgress,
    CheckUpload,
    DropUpload,
    FileChosen,
    Files,
    KeepUpload,
    KeptFile,
    ListFiles,
    ListPreview,
    Preview,
    SendChunk,
    UploadBegun,
    UseFile,
    UseUpload,
)
from server.content.library import BUILT_IN, Library
from server.errors import found
from server.files.previews import AS_GUESSED, Contents
from server.games.content import UserFile
from server.handlers.base import Role, handles
from server.handlers.paging import page_of
from server.managing.uploads import Checked
from server.services import Services
from server.sessions.session import Session
from store import content

_LONGEST_LINE = 1000


@handles(BeginUpload, Role.MANAGER)
async def begin_upload(services: Services, session: Session, request: BeginUpload) -> UploadBegun:
    return services.uploads.begin(session, request.name, request.size)


@handles(SendChunk, Role.MANAGER)
async def send_chunk(services: Services, session: Session, request: SendChunk) -> Ok:
    services.uploads.add(session, request.upload, request.offset, request.data)
    return Ok()


@handles(DropUpload, Role.MANAGER)
async def drop_upload(services: Services, session: Session, request: DropUpload) -> Ok:
    services.uploads.drop(session)
    return Ok()


@handles(CheckUpload, Role.MANAGER, slow=True)
async def check_upload(services: Services, session: Session, request: CheckUpload) -> Preview:
    kind = services.library.kind_named(request.kind)
    game = next(game for game in services.rooms.games.values() if kind in game.content_kinds)
    transfer = services.uploads.get(session, request.upload)

    def report(done: int, total: int) -> None:
        # Raises if the manager has left or dropped the upload, which ends the work.
        services.uploads.get(session, request.upload)
        session.send(CheckProgress(upload=request.upload, done=done, total=total))

    context = services.dealing.context(game, pool=services.workers.files)
    file = UserFile(*transfer.whole(), request.reading or AS_GUESSED)
    upload = await kind.read(context, file, report)
    transfer.checked, transfer.contents = Checked(kind, upload), upload.contents
    return _preview(upload.name, upload.preview, 0, upload.contents)


@handles(ListPreviewRows, Role.MANAGER)
async def list_preview_rows(
    services: Services, session: Session, request: ListPreviewRows
) -> PreviewRows:
    contents = services.uploads.get(session, request.upload).contents
    if contents is None:
        raise Refusal(Code.BAD_REQUEST, "That upload has not been checked, or has no rows.")
    page, following = page_of(
        contents.left_out if request.left_out else contents.taken, request.start
    )
    return PreviewRows(rows=[item.row() for item in page], next=following)


@handles(ListPreview, Role.MANAGER)
async def list_preview(services: Services, session: Session, request: ListPreview) -> Preview:
    if request.upload is not None:
        upload = services.uploads.get(session, request.upload).require_checked().upload
        return _preview(upload.name, upload.preview, request.start, upload.contents)
    file = found(services.library.files.get(request.file or ""), "file")
    lines = await services.database.read(content.preview_of, file.hash)
    return _preview(file.name, lines, request.start)


@handles(UseUpload, Role.MANAGER)
async def use_upload(services: Services, session: Session, request: UseUpload) -> FileChosen:
    manager = session.account.name
    kind, upload = services.uploads.get(session, request.upload).require_checked()
    file = await services.library.add(kind, upload)
    chosen = await _use(services, manager, file.hash, in_use=True)
    services.uploads.drop(session)
    return chosen


@handles(KeepUpload, Role.MANAGER)
async def keep_upload(services: Services, session: Session, request: KeepUpload) -> FileChosen:
    manager, library = session.account.name, services.library
    kind, upload = services.uploads.get(session, request.upload).require_checked()
    file = await library.add(kind, upload)
    await services.audit.note(manager, f"added {kind.name}: {file.name}")
    services.uploads.drop(session)
    return FileChosen(file=_kept(library, library.files[file.hash]))


@handles(UseFile, Role.MANAGER)
async def use_file(services: Services, session: Session, request: UseFile) -> FileChosen:
    return await _use(services, session.account.name, request.file, request.in_use)


@handles(ListFiles, Role.MANAGER)
async def list_files(services: Services, session: Session, request: ListFiles) -> Files:
    library = services.library
    kinds = library.kinds if request.kind is None else [library.kind_named(request.kind).name]
    built_in = {file.hash for file in library.built_in.values()}
    files = [
        file
        for file in reversed(library.files.values())
        # Earlier versions' built-in files are kept only for the games dealt from them.
        if file.kind in kinds and (file.name != BUILT_IN or file.hash in built_in or file.in_use)
    ]
    page, following = page_of(files, request.start)
    return Files(files=[_kept(library, file) for file in page], next=following)


async def _use(services: Services, manager: str, digest: str, in_use: bool) -> FileChosen:
    library = services.library
    file = _kept(library, found(library.files.get(digest), "file"))
    if file.default and file.in_use and not in_use:
        raise Refusal(Code.BAD_REQUEST, f"{file.name} is the default. Choose another in its place.")
    await library.use(digest, in_use)
    await services.audit.note(
        manager, f"{'chose' if in_use else 'put aside'} {file.kind}: {file.name}"
    )
    return FileChosen(file=_kept(library, library.files[digest]))


def _kept(library: Library, file: content.File) -> KeptFile:
    default = library.defaults.get(file.kind)
    is_default = default is not None and default.hash == file.hash
    return KeptFile(
        file=file.hash,
        kind=file.kind,
        name=file.name,
        in_use=file.in_use or (is_default and not library.chosen(library.kinds[file.kind])),
        default=is_default,
        added_at=file.added_at,
    )


def _preview(
    name: str, lines: Sequence[str], start: int, contents: Contents | None = None
) -> Preview:
    page, following = page_of(lines, start)
    return Preview(
        name=name,
        lines=[line[:_LONGEST_LINE] for line in page],
        next=following,
        findings=contents.findings() if contents else None,
    )
