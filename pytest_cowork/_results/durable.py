"""Writes that a crash or a full disk leaves either undone or done."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def replace_file(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}")
    try:
        draft.write_bytes(content)
        _sync(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    _sync(path.parent)


def append(path: Path, content: bytes) -> None:
    size = path.stat().st_size
    try:
        with path.open("ab") as file:
            file.write(content)
        _sync(path)
    except OSError:
        os.truncate(path, size)
        raise


@contextmanager
def replacing_folder(path: Path, draft: Path) -> Iterator[None]:
    """What is written in `draft` takes the place of `path`. A crash in between leaves neither."""
    remove_folder(draft)
    draft.mkdir()
    try:
        yield
        for written in (*draft.rglob("*"), draft):
            _sync(written)
        remove_folder(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.rename(path)
    finally:
        remove_folder(draft)
    _sync(path.parent)
    _sync(path.parent.parent)


def remove_folder(path: Path) -> None:
    if path.exists():
        shutil.rmtree(path)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
