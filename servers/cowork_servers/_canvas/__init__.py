"""The `canvas` server: a learning platform in the `canvas` schema, used as its user 1."""

# Importing a module declares its tools.
from cowork_servers._canvas import (  # noqa: F401
    accounts,
    assignments,
    attempts,
    content,
    conversations,
    courses,
    dashboard,
    discussions,
    enrollments,
    files,
    questions,
    quizzes,
    reports,
    submissions,
    users,
)
from cowork_servers._canvas.product import canvas

__all__ = ["canvas"]
