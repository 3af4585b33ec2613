"""What kind of file a name stands for."""

import mimetypes
from functools import cache


def media_type_of(name: str, otherwise: str = "application/octet-stream") -> str:
    return _table().guess_type(name)[0] or otherwise


@cache
def _table() -> mimetypes.MimeTypes:
    """Python's own, without the host's additions, so that every machine answers alike."""
    return mimetypes.MimeTypes()
