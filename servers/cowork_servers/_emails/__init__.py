"""The `emails` server: one mailbox in the `email` schema. Nothing is delivered anywhere."""

# Importing a module declares its tools.
from cowork_servers._emails import drafts, filing, reading, sending, transfer  # noqa: F401
from cowork_servers._emails.product import emails

__all__ = ["emails"]
