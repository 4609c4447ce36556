"""A folder whose manifest lists what dtviz wrote there, so that a rerun replaces only that."""

import json
import shutil
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import uuid4

from dtviz.errors import DtvizError
from dtviz.output import write_files

MANIFEST = "manifest.json"
_FORMAT = "dtviz-exam"


def earlier_run(folder: Path) -> dict[str, Any]:
    """The manifest there, if any. A file that someone has since edited is refused."""
    if folder.exists() and not folder.is_dir():
        raise DtvizError(f'"{folder}" is a file. Name a folder to write to.')
    if not (path := folder / MANIFEST).exists():
        return {"files": {}, "variants": []}
    try:
        manifest = json.loads(path.read_bytes())
        ours = manifest["format"] == _FORMAT and all(
            not Path(name).anchor and ".." not in Path(name).parts
            for name, _ in manifest["files"].items()
        )
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        ours = False
    if not ours:
        raise DtvizError(f'"{path}" is not as dtviz wrote it. Move it, or choose another folder.')
    for name, digest in manifest["files"].items():
        if (folder / name).exists() and _digest_of(folder / name) != digest:
            raise DtvizError(
                f'"{folder / name}" was changed after dtviz wrote it, and this run would lose '
                "the changes. Move or delete it, or choose another folder."
            )
    return manifest


def replace_run(folder: Path, files: Mapping[str, bytes], facts: Mapping[str, Any]) -> None:
    """Write the files and their manifest in place of the earlier run's: all of it, or nothing."""
    digests = {name: sha256(files[name]).hexdigest() for name in sorted(files)}
    manifest = {"format": _FORMAT, "version": 1, **facts, "files": digests}
    files = {**files, MANIFEST: f"{json.dumps(manifest, indent=2, ensure_ascii=False)}\n".encode()}
    old = [name for name in (MANIFEST, *earlier_run(folder)["files"]) if (folder / name).exists()]
    for name in files.keys() - old:
        if (folder / name).exists():
            raise DtvizError(
                f'"{folder / name}" is in the way, and dtviz did not write it. '
                "Move it, or choose another folder."
            )
    stage = folder / f".dtviz-{uuid4().hex}"
    try:
        write_files({stage / "new" / name: content for name, content in files.items()})
        _move_all(
            [(folder / name, stage / "old" / name) for name in old]
            + [(stage / "new" / name, folder / name) for name in files]
        )
    except BaseException:
        # Should an earlier file not have found its way back, it must survive here.
        if not any((stage / "old" / name).exists() for name in old):
            shutil.rmtree(stage, ignore_errors=True)
        raise
    shutil.rmtree(stage, ignore_errors=True)
    for name in old:
        with suppress(OSError):  # only an emptied folder goes
            (folder / name).parent.rmdir()


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    with ExitStack() as undo:
        for source, target in moves:
            undo.callback(_move_back, source, target)
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
                source.replace(target)
            except OSError as error:
                raise DtvizError(
                    f'Cannot replace "{source.name}": {error.strerror}. The earlier files are '
                    "unchanged. If a viewer has it open, close it."
                ) from error
        undo.pop_all()


def _move_back(source: Path, target: Path) -> None:
    if not source.exists():
        target.replace(source)


def _digest_of(path: Path) -> str:
    try:
        return sha256(path.read_bytes()).hexdigest()
    except OSError as error:
        raise DtvizError(f'Cannot read "{path}": {error.strerror}.') from error
