"""Write files so that nothing is lost: all of them or none, and never over an input."""

import os
from collections.abc import Collection, Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import TypeAlias
from uuid import uuid4

from dtviz.errors import DtvizError

PathLike: TypeAlias = str | os.PathLike[str]


def format_of(path: PathLike, known: Collection[str]) -> str:
    """The file's extension, without the dot, which must be a known one."""
    extension = Path(path).suffix.lower().removeprefix(".")
    if extension not in known:
        listed = ", ".join(f".{name}" for name in known)
        raise DtvizError(f'Cannot tell what to write to "{path}": end its name in {listed}.')
    return extension


def refuse_overwriting(outputs: Iterable[PathLike], inputs: Iterable[PathLike]) -> None:
    sources = [path for path in map(Path, inputs) if os.path.isfile(path)]  # noqa: PTH113
    for output in map(Path, outputs):
        if output.exists() and any(output.samefile(source) for source in sources):
            raise DtvizError(f'"{output}" is an input of this run. Choose another output name.')


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write every file beside its place, and only then move each into it."""
    with ExitStack() as cleanup:
        drafts = {}
        try:
            for path, content in contents.items():
                if path.is_dir():
                    raise DtvizError(f'Cannot write "{path}": it is a folder.')
                path.parent.mkdir(parents=True, exist_ok=True)
                drafts[path] = path.resolve().with_name(f".dtviz-{uuid4().hex}")
                cleanup.callback(drafts[path].unlink, missing_ok=True)
                drafts[path].write_bytes(content)
            for path, draft in drafts.items():
                draft.replace(path.resolve())
        except OSError as error:
            hint = " If a viewer has it open, close it." * isinstance(error, PermissionError)
            raise DtvizError(
                f'Cannot write "{path}": {error.strerror}. Any earlier file is unchanged.{hint}'
            ) from error
