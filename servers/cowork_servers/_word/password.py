"""The password hash of Word's "Restrict Editing", as ECMA-376 and [MS-OI29500] define it."""

import base64
import binascii
import hashlib
import struct

from cowork_servers._kit import ToolError
from cowork_servers._word.markup import Element, number, value

_ROUNDS, _MOST_ROUNDS = 100_000, 1_000_000
_ALGORITHMS = {4: "sha1", 12: "sha256", 13: "sha384", 14: "sha512"}


def hash_attributes(password: str, salt: bytes) -> dict[str, object]:
    """What `w:documentProtection` needs in order to ask for this password."""
    return {
        "cryptProviderType": "rsaAES",
        "cryptAlgorithmClass": "hash",
        "cryptAlgorithmType": "typeAny",
        "cryptAlgorithmSid": 14,
        "cryptSpinCount": _ROUNDS,
        "hash": _hash(password, salt, _ALGORITHMS[14], _ROUNDS),
        "salt": base64.b64encode(salt).decode(),
    }


def unlocks(password: str, protection: Element) -> bool:
    """A restriction that has no password yields to any."""
    if not value(protection, "@w:hash | @w:hashValue"):
        return True
    unknown = ToolError("The password is stored in a form that cannot be checked. Leave the file.")
    algorithm = _ALGORITHMS.get(number(protection, "@w:cryptAlgorithmSid"))
    if not algorithm or (rounds := number(protection, "@w:cryptSpinCount")) > _MOST_ROUNDS:
        raise unknown
    try:
        salt = base64.b64decode(value(protection, "@w:salt"))
    except ValueError:
        raise unknown from None
    return _hash(password, salt, algorithm, rounds) == value(protection, "@w:hash")


def _hash(password: str, salt: bytes, algorithm: str, rounds: int) -> str:
    key = _legacy_key(password).hex().upper().encode("utf-16-le")
    digest = hashlib.new(algorithm, salt + key).digest()
    for count in range(rounds):
        digest = hashlib.new(algorithm, digest + struct.pack("<I", count)).digest()
    return base64.b64encode(digest).decode()


def _legacy_key(password: str) -> bytes:
    """Word first folds the password's first 15 characters into four bytes."""
    units = password.encode("utf-16-le")[:30]
    narrow = [low or high for low, high in zip(units[::2], units[1::2], strict=True)]
    verifier = 0
    for byte in (*reversed(narrow), len(narrow)):
        verifier = ((verifier >> 14) | (verifier << 1) & 0x7FFF) ^ byte
    # The standard's two tables amount to CRC-16/CCITT over the low seven bits.
    checksum = binascii.crc_hqx(bytes(byte & 0x7F for byte in narrow), 0xFFFF)
    return struct.pack("<HH", verifier ^ 0xCE4B, checksum)
