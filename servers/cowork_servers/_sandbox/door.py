"""A program that listens on ports of the sandbox's own network, then becomes the command.

    door.py DESCRIPTOR|PATH PORT,PORT... COMMAND...

The listeners are sent out through that unix socket, and none stays inside. Whoever
holds them outside accepts the command's connections, and needs no port on the host for it.
"""

import os
import signal
import socket
import sys


def main(way_out: str, ports: str, *command: str) -> None:
    descriptor = int(way_out) if way_out.isdecimal() else None
    with socket.socket(socket.AF_UNIX, fileno=descriptor) as channel:
        if descriptor is None:
            channel.connect(way_out)
        for port in ports.split(","):
            with socket.create_server(("127.0.0.1", int(port))) as listener:
                socket.send_fds(channel, [b"."], [listener.fileno()])
    # Python ignores these, and the command would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(command[0], command)


if __name__ == "__main__":
    main(*sys.argv[1:])
