"""`py:MODULE:FUNCTION`: an agent that is the user's own Python."""

import pkgutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pytest_cowork._errors import SetupError, trace


def import_agent(spec: str, root: Path) -> Callable[..., Any]:
    """The module may be installed, or lie in the current folder or the project's."""
    module, _, function = spec.removeprefix("py:").rpartition(":")
    module = module.removesuffix(".py").removeprefix("./").replace("/", ".")
    if not all(part.isidentifier() for part in f"{module}.{function}".split(".")):
        raise SetupError(f"--agent={spec} must be py:MODULE:FUNCTION, such as py:my_agent:run.")
    sys.path += [str(folder) for folder in {Path.cwd(): 0, root: 0} if str(folder) not in sys.path]
    try:
        agent = pkgutil.resolve_name(f"{module}:{function}")
    except Exception as error:
        absent = isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(
            f"{error.name}."
        )
        cause = (
            f"There is no module {module}. Install it, or put it in {root}."
            if absent
            else trace(error)
        )
        raise SetupError(f"--agent={spec} cannot be loaded. {cause}") from error
    if not callable(agent):
        raise SetupError(f"--agent={spec} is not a function. Name one that takes an episode.")
    return agent  # type: ignore[no-any-return]
