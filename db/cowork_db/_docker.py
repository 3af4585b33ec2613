"""The Docker backend: one container, shared by every worker and run, until the last one leaves."""

import fcntl
import hashlib
import secrets
import shlex
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock
from psycopg.conninfo import make_conninfo

from cowork_db._errors import DatabaseUnavailable
from cowork_db._paths import cache_directory

_COMPOSE_FILE = Path(__file__).with_name("compose.yaml")
_VARIABLE = "COWORK_POSTGRES_PASSWORD"
_REMEDY = "Start Docker, or leave out --cowork-db to use the embedded PostgreSQL."


@contextmanager
def docker_server() -> Iterator[str]:
    """Bring the container up unless it is, and yield its address."""
    if not shutil.which("docker"):
        raise DatabaseUnavailable(f"There is no `docker` on PATH. {_REMEDY}")
    _home().mkdir(parents=True, exist_ok=True, mode=0o700)
    turn = filelock.FileLock(_home() / "turn.lock", thread_local=False)
    with (_home() / "users.lock").open("w") as users:
        with turn:
            secret = _home() / "env"
            if not secret.exists():
                secret.write_text(f"{_VARIABLE}={secrets.token_hex(16)}")
            password = secret.read_text().partition("=")[2]
            _compose("up --detach --wait")
            fcntl.flock(users, fcntl.LOCK_SH)
        try:
            port = _compose("port postgres 5432").rpartition(":")[2].strip()
            yield make_conninfo(
                host="127.0.0.1", port=port, user="cowork", password=password, dbname="postgres"
            )
        finally:
            with turn:
                try:
                    fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    pass  # Another user is left, and will take the container down.
                else:
                    _compose("down")
                fcntl.flock(users, fcntl.LOCK_UN)


def clean_docker() -> list[str]:
    """Remove the container and its volume, if this backend was ever used."""
    if not (_home() / "env").exists():
        return []
    _compose("down --volumes")
    shutil.rmtree(_home())
    return [f"the Docker Compose project {_project()}"]


def _home() -> Path:
    return cache_directory() / "docker"


def _project() -> str:
    return f"cowork-{hashlib.sha256(bytes(_home())).hexdigest()[:12]}"


def _compose(subcommand: str) -> str:
    from pytest_docker.plugin import DockerComposeExecutor

    command = f"docker compose --env-file {shlex.quote(str(_home() / 'env'))}"
    compose = DockerComposeExecutor(command, [_COMPOSE_FILE], _project())
    try:
        return compose.execute(subcommand).decode()
    except Exception as error:  # pytest-docker raises no narrower type.
        raise DatabaseUnavailable(f"Docker Compose failed. {error}\n{_REMEDY}") from error
