"""The `desktop` server: a screen with real applications, which an episode's actors share.

The tools know only the `Desktop` of `interface`. `x11` is the one that runs here.
"""

from cowork_servers._desktop.interface import Desktop
from cowork_servers._desktop.programs import lack
from cowork_servers._desktop.tools import desktop, desktop_of

__all__ = ["Desktop", "desktop", "desktop_of", "lack"]
