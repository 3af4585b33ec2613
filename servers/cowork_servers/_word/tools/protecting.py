"""Tools that make a document read-only, and editable again."""

import hashlib

from cowork_servers._kit import Context, Effect, ToolError
from cowork_servers._word.markup import detach, put
from cowork_servers._word.password import hash_attributes, unlocks
from cowork_servers._word.storage import editing, load, protection, save
from cowork_servers._word.tools import word


@word.tool(Effect.CHANGES)
def protect_document(context: Context, filename: str, password: str) -> str:
    """Make a document read-only with Word's "Restrict Editing" and a password.

    It is not encrypted: anyone can read it, but Word and these tools refuse to edit it.
    """
    if not password:
        raise ToolError("The password is empty. Give at least one character.")
    with editing(context, filename) as document:
        # Not random, so that the same calls give the same file.
        salt = hashlib.sha256(document.part.blob).digest()[:16]
        lock = hash_attributes(password, salt)
        put(document.root("settings"), "documentProtection", edit="readOnly", enforcement=1, **lock)
    return f"{document.name} is now read-only."


@word.tool(Effect.CHANGES)
def unprotect_document(context: Context, filename: str, password: str) -> str:
    """Lift Word's "Restrict Editing" from a document, given its password."""
    document = load(context, filename)
    if (lock := protection(document)) is None:
        raise ToolError(f"{document.name} is not protected. It can be edited as it is.")
    if not unlocks(password, lock):
        raise ToolError(f"That is not the password of {document.name}.")
    detach(lock)
    save(context, document)
    return f"{document.name} can be edited again."
