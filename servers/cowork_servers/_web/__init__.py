"""The web as an episode has it: the task's own pages at `http://localhost:PORT`, and no more.

No such port is open on the host. A `Site` hands out connections instead, and every client gets
its own from `Network.site`: fetch directly, the browser through a proxy, and sandboxed code
through `forward`. None of them knows what answers. `pages` stores what a task serves, `hosting`
answers for it, and `forms` turns a submission into a row.
"""

from cowork_servers._web.network import Network, Site, port_of
from cowork_servers._web.relays import forward, proxy, serve_proxy

__all__ = ["Network", "Site", "forward", "port_of", "proxy", "serve_proxy"]
