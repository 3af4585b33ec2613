"""The variables that an agent's code starts with. None of them can hold a key."""

import os
import site
import sys
from importlib.resources import files
from pathlib import Path

_FIXED = {
    "LANG": "C.UTF-8",
    # The same code prints the same, prints it before a timeout, and leaves no __pycache__.
    "PYTHONHASHSEED": "0",
    "PYTHONUNBUFFERED": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
    # A thread for each core of a large machine would pass the limit on processes.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


def furnish(private: Path, seen_as: Path) -> dict[str, str]:
    """Make a home in an empty folder. Returns the variables for code that finds it at `seen_as`."""
    (private / "home/bin").mkdir(parents=True)
    if sys.prefix == sys.base_prefix:
        # Only a virtual environment is sure to have both names.
        for name in ("python", "python3"):
            (private / "home/bin" / name).symlink_to(sys.executable)
    search = [seen_as / "home/bin", Path(sys.executable).parent, "/usr/local/bin:/usr/bin:/bin"]
    variables = _FIXED | {
        "HOME": str(seen_as / "home"),
        "TMPDIR": str(seen_as),
        "PATH": ":".join(map(str, search)),
        "TZDIR": str(files("tzdata") / "zoneinfo"),
    }
    if site.ENABLE_USER_SITE and site.getusersitepackages() in sys.path:
        variables["PYTHONUSERBASE"] = site.getuserbase()
    if "LD_LIBRARY_PATH" in os.environ:
        # Some builds of Python do not start without it.
        variables["LD_LIBRARY_PATH"] = os.environ["LD_LIBRARY_PATH"]
    return variables
