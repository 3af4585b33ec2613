"""System call filters for an agent's code, which close what a backend leaves open."""

import errno
import os
import platform
import struct
import sys
from collections.abc import Iterator
from typing import NamedTuple

# The kernel's AUDIT_ARCH value, and the column of `_NUMBERS`.
_MACHINES = {"x86_64": (0xC000003E, 0), "aarch64": (0xC00000B7, 1)}
_NUMBERS = {
    "add_key": (248, 217),
    "chmod": (90, None),
    "chown": (92, None),
    "fanotify_init": (300, 262),
    "fchmod": (91, 52),
    "fchmodat": (268, 53),
    "fchown": (93, 55),
    "fchownat": (260, 54),
    "fcntl": (72, 25),
    "fremovexattr": (199, 16),
    "fsetxattr": (190, 7),
    "futimesat": (261, None),
    "inotify_add_watch": (254, 27),
    "io_uring_setup": (425, 425),
    "ioctl": (16, 29),
    "ioprio_set": (251, 30),
    "keyctl": (250, 219),
    "kill": (62, 129),
    "lchown": (94, None),
    "lremovexattr": (198, 15),
    "lsetxattr": (189, 6),
    "mq_open": (240, 180),
    "mq_unlink": (241, 181),
    "msgctl": (71, 187),
    "msgget": (68, 186),
    "msgrcv": (70, 188),
    "msgsnd": (69, 189),
    "open": (2, None),
    "openat": (257, 56),
    "openat2": (437, 437),
    "pidfd_send_signal": (424, 424),
    "prlimit64": (302, 261),
    "removexattr": (197, 14),
    "request_key": (249, 218),
    "rt_sigqueueinfo": (129, 138),
    "rt_tgsigqueueinfo": (297, 240),
    "sched_setaffinity": (203, 122),
    "sched_setattr": (314, 274),
    "sched_setparam": (142, 118),
    "sched_setscheduler": (144, 119),
    "semctl": (66, 191),
    "semget": (64, 190),
    "semop": (65, 193),
    "semtimedop": (220, 192),
    "setpgid": (109, 154),
    "setpriority": (141, 140),
    "setsid": (112, 157),
    "setxattr": (188, 5),
    "shmat": (30, 196),
    "shmctl": (31, 195),
    "shmget": (29, 194),
    "socket": (41, 198),
    "socketpair": (53, 199),
    "syslog": (103, 116),
    "tgkill": (234, 131),
    "tkill": (200, 130),
    "truncate": (76, 45),
    "utime": (132, None),
    "utimensat": (280, 88),
    "utimes": (235, None),
}
# Later calls, several of which change files, look absent. So does the x32 interface.
_LAST_KNOWN = 450

_LOAD, _AND, _IF_EQUAL, _IF_GREATER, _RETURN = 0x20, 0x54, 0x15, 0x25, 0x06
_NUMBER_AT, _MACHINE_AT, _ARGUMENTS_AT = 0, 4, 16
_ALLOW, _ERRNO = 0x7FFF0000, 0x00050000
_PRETEND = 0
"""As an error number: the call does nothing and succeeds."""

_AF_VSOCK, _SOCK_STREAM, _SOCKET_TYPE = 40, 1, 0xF
_F_SETOWN, _F_SETOWN_EX, _FIOSETOWN, _SIOCSPGRP = 8, 15, 0x8901, 0x8902
_FS_IOC_SETFLAGS, _FS_IOC_FSSETXATTR = 0x40086602, 0x401C5820

LANDLOCK_TRUNCATION, LANDLOCK_SIGNALS = 3, 6
"""The versions of Landlock from which it governs these itself."""

_Instruction = tuple[int, int, int, int]


class _Rule(NamedTuple):
    """Refuses these calls: always, or when an argument, masked, equals a value or does not."""

    calls: str
    error: int = errno.EPERM
    argument: int | None = None
    value: int = 0
    equal: bool = True
    mask: int = 0xFFFFFFFF


def supported() -> bool:
    return platform.machine() in _MACHINES and sys.maxsize > 2**32


def beside_bubblewrap() -> bytes:
    """Namespaces separate neither the kernel's keyrings nor a virtual machine's host."""
    return _program([*_always(), _Rule("socket", argument=0, value=_AF_VSOCK)])


def beside_landlock(version: int) -> bytes:
    rules = [*_always(), *_sockets(), *_other_processes(), *_attributes()]
    if version < LANDLOCK_SIGNALS:
        rules += _signals()
    if version < LANDLOCK_TRUNCATION:
        rules += _truncation()
    return _program(rules)


def _always() -> Iterator[_Rule]:
    yield _Rule("add_key keyctl request_key syslog")
    # What goes through a ring passes no filter.
    yield _Rule("io_uring_setup", errno.ENOSYS)


def _sockets() -> Iterator[_Rule]:
    yield _Rule("socket")
    # asyncio needs a connected pair. One of datagrams could still send to any address.
    yield _Rule("socketpair", argument=1, mask=_SOCKET_TYPE, value=_SOCK_STREAM, equal=False)


def _other_processes() -> Iterator[_Rule]:
    yield _Rule("shmget shmat shmctl semget semop semtimedop semctl")
    yield _Rule("msgget msgsnd msgrcv msgctl mq_open mq_unlink")
    yield _Rule("setpriority ioprio_set")
    on_itself_only = "prlimit64 sched_setaffinity sched_setattr sched_setparam sched_setscheduler"
    yield _Rule(on_itself_only, argument=0, value=0, equal=False)
    # Kept in one group, all its processes die of one signal, however fast they multiply.
    yield _Rule("setsid setpgid", _PRETEND)
    # `timeout` signals the group that it believes it has made, which would end its caller too.
    yield _Rule("kill", _PRETEND, argument=0, value=0)


def _attributes() -> Iterator[_Rule]:
    """Landlock would let these reach any file of the user's. An error would break every copy."""
    yield _Rule("chmod fchmod fchmodat chown fchown lchown fchownat", _PRETEND)
    yield _Rule("utime utimes futimesat utimensat", _PRETEND)
    yield _Rule("setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr", errno.ENOTSUP)
    yield _Rule("inotify_add_watch fanotify_init")
    for request in (_FS_IOC_SETFLAGS, _FS_IOC_FSSETXATTR):
        yield _Rule("ioctl", argument=1, value=request)


def _signals() -> Iterator[_Rule]:
    """A filter cannot tell whose process a number names, so no signal is sent at all."""
    yield _Rule("kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal")
    for request in (_F_SETOWN, _F_SETOWN_EX):
        yield _Rule("fcntl", argument=1, value=request)
    for request in (_FIOSETOWN, _SIOCSPGRP):
        yield _Rule("ioctl", argument=1, value=request)


def _truncation() -> Iterator[_Rule]:
    """Leaves only the ways that open the file for writing, which Landlock does check."""
    yield _Rule("truncate")
    yield _Rule("openat2", errno.ENOSYS)
    mask = os.O_ACCMODE | os.O_TRUNC
    for mode in (os.O_RDONLY, os.O_ACCMODE):
        yield _Rule("open", argument=1, mask=mask, value=mode | os.O_TRUNC)
        yield _Rule("openat", argument=2, mask=mask, value=mode | os.O_TRUNC)


def _program(rules: list[_Rule]) -> bytes:
    """Classic BPF: each instruction is an operation, two distances to jump and a constant."""
    machine, column = _MACHINES[platform.machine()]
    absent = (_RETURN, 0, 0, _ERRNO | errno.ENOSYS)
    program = [(_LOAD, 0, 0, _MACHINE_AT), (_IF_EQUAL, 1, 0, machine), absent]
    program += [(_LOAD, 0, 0, _NUMBER_AT), (_IF_GREATER, 0, 1, _LAST_KNOWN), absent]
    for rule in rules:
        refusal = _refusal(rule)
        for call in rule.calls.split():
            if (number := _NUMBERS[call][column]) is not None:
                program += [(_LOAD, 0, 0, _NUMBER_AT), (_IF_EQUAL, 0, len(refusal), number)]
                program += refusal
    program.append((_RETURN, 0, 0, _ALLOW))
    return b"".join(struct.pack("HBBI", *instruction) for instruction in program)


def _refusal(rule: _Rule) -> list[_Instruction]:
    refuse = (_RETURN, 0, 0, _ERRNO | rule.error)
    if rule.argument is None:
        return [refuse]
    return [
        (_LOAD, 0, 0, _ARGUMENTS_AT + 8 * rule.argument),
        (_AND, 0, 0, rule.mask),
        (_IF_EQUAL, int(not rule.equal), int(rule.equal), rule.value),
        refuse,
    ]
