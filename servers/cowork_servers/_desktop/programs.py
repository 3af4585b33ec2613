"""The programs of a desktop, and how to get them."""

import shutil
from pathlib import Path

from cowork_servers._sandbox import available

# Each program, with the Debian package that has it.
_PACKAGES = {
    "Xvfb": "xvfb",
    "openbox": "openbox",
    "xdotool": "xdotool",
    "xclip": "xclip",
    "wmctrl": "wmctrl",
    "xkbcomp": "x11-xkb-utils",
    "lowriter": "libreoffice-writer",
    "localc": "libreoffice-calc",
    "chromium": "chromium",
}
_SEARCHED = "/usr/local/bin:/usr/bin:/bin"
_SETTINGS = ("/etc/libreoffice", "/etc/chromium.d", "/var/lib/libreoffice", "/var/cache/fontconfig")


def lack() -> str | None:
    """What must be installed before a desktop can start, and how."""
    absent = [
        name for program, name in _PACKAGES.items() if not shutil.which(program, path=_SEARCHED)
    ]
    absent += [] if available() == "bubblewrap" else ["bubblewrap"]
    if not absent:
        return None
    return f"The desktop needs programs that do not run here. Run: apt install {' '.join(absent)}"


def settings() -> list[Path]:
    """What they read beyond what any sandboxed program may."""
    return [path for path in map(Path, _SETTINGS) if path.exists()]
