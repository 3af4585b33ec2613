"""Starting a Chromium that can reach the episode's site and nothing else."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Browser, async_playwright

from cowork_db import Scratch
from cowork_servers._browser.confinement import confined
from cowork_servers._browser.program import find
from cowork_servers._web import Site

_SWITCHES = (
    # A proxy carries only TCP, and these would send UDP past it.
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    # Names are the proxy's business. A lookup by Chromium would itself be a call out.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--js-flags=--max-old-space-size=1024",
    "--disable-gpu",
)
_INHERITED = ("PATH", "LD_LIBRARY_PATH")


@asynccontextmanager
async def launch(site: Site) -> AsyncIterator[Browser]:
    """The proxy is the whole browser's, so it also gets the calls that no page has asked for."""
    # Chromium shuns the ports of other protocols, such as 6000 and 10080.
    ports = f"--explicitly-allowed-ports={','.join(map(str, site.ports()))}"
    with Scratch() as scratch:
        variables = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        variables |= {"HOME": str(scratch.path), "TMPDIR": str(scratch.path), "LANG": "C.UTF-8"}
        async with (
            confined(find() or "chromium", site, scratch.path) as (program, address),
            async_playwright() as playwright,
            await playwright.chromium.launch(
                executable_path=program,
                args=[*_SWITCHES, ports],
                # Chromium would otherwise go straight to the host's loopback.
                proxy={"server": address, "bypass": "<-loopback>"},
                env={**variables},
                downloads_path=scratch.path / "downloads",
            ) as browser,
        ):
            yield browser
