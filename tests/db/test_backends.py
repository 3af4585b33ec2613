import errno
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pytest

from cowork_db import DatabaseUnavailable, Pool, Scratch, clean, restricted_login
from cowork_db._scratch import unprivileged_user
from cowork_db._server import Server


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COWORK_CACHE_DIR", str(tmp_path / "кэш dir"))
    return tmp_path / "кэш dir"


def count(backend, blueprint):
    with Pool(backend) as pool, pool.clone(blueprint) as database:
        return database.query("SELECT count(*) FROM shop.stock")[0]["count"]


@pytest.mark.parametrize("backend", ["embedded", "url"])
def test_one_build_for_all_who_start_at_once(request, cache, blueprint, backend):
    if backend == "url":
        backend = request.getfixturevalue("own_server").url
    builds = []
    counted = replace(blueprint, inputs="counted", fill=lambda c: builds.append(blueprint.fill(c)))
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(count, [backend] * 3, [counted] * 3)) == [2] * 3
    assert len(builds) == 1
    assert clean(backend)
    assert (count(backend, counted), len(builds)) == (2, 2)


def test_a_build_that_fails_leaves_nothing_to_be_reused(cache, blueprint):
    with pytest.raises(ZeroDivisionError):
        count("embedded", replace(blueprint, fill=lambda _: 1 / 0))
    assert count("embedded", blueprint) == 2


def test_a_half_written_cache_is_built_again(cache, blueprint):
    with Pool() as pool, pool.clone(blueprint) as database:
        [table] = database.query("SELECT pg_relation_filenode('shop.stock') AS file")
    [rows] = cache.glob(f"worlds/*/base/*/{table['file']}")
    rows.write_bytes(b"")
    Path(f"{rows.parents[2]}.partial/base").mkdir(parents=True)

    assert count("embedded", blueprint) == 2
    assert len([path for path in cache.glob("worlds/*") if path.is_dir()]) == 1
    assert count("embedded", replace(blueprint, fill=lambda _: 1 / 0)) == 2


def test_a_folder_whose_owner_is_killed_while_making_it_goes_too(tmp_path):
    program = """if True:
        import fcntl, os, cowork_db
        fcntl.flock = lambda file, _: (print(file.name, flush=True), os.kill(os.getpid(), 9))
        cowork_db.Scratch()
    """
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    killed = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True)
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    deadline = time.monotonic() + 30
    while Path(killed.stdout.decode().strip()).parent.exists():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_folder_goes_with_what_was_not_yet_handed_to_its_user():
    with Scratch(unprivileged_user()) as scratch:
        (scratch.path / "data" / "base").mkdir(parents=True)
    assert not scratch.path.exists()


def test_embedded_has_no_port_and_leaves_nothing(blueprint, tmp_path, monkeypatch):
    deep = tmp_path / ("d" * 120)
    deep.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(deep))
    with Pool() as pool, pool.clone(blueprint) as database:
        assert database.query("SHOW listen_addresses") == [{"listen_addresses": ""}]
        data = Path(database.query("SHOW data_directory")[0]["data_directory"])
        pid = int((data / "postmaster.pid").read_text().split()[0])
    assert not data.parent.exists()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_a_server_that_died_is_started_again(blueprint):
    with Pool() as pool:
        with pool.clone(blueprint) as database:
            data = Path(database.query("SHOW data_directory")[0]["data_directory"])
            os.kill(int((data / "postmaster.pid").read_text().split()[0]), signal.SIGQUIT)
            while (data / "postmaster.pid").exists():
                pass
        with pool.clone(blueprint) as database:
            assert len(database.query("TABLE shop.stock")) == 2


def test_an_abandoned_folder_is_swept_and_a_used_one_is_not():
    with Scratch() as used, Scratch() as abandoned:
        abandoned._lock.close()
        Scratch.sweep()
        assert used.path.exists()
        assert not abandoned.path.exists()


def test_a_cache_that_cannot_be_written(cache, blueprint):
    cache.write_text("a file")
    with pytest.raises(DatabaseUnavailable, match="COWORK_CACHE_DIR"):
        count("embedded", blueprint)


def test_a_full_disk_is_named_once_and_not_for_each_file(blueprint, monkeypatch):
    def no_room(*_, **__):
        raise OSError(errno.ENOSPC, "No room")

    count("embedded", blueprint)
    monkeypatch.setattr("shutil.copyfile", no_room)
    monkeypatch.setattr("cowork_db._embedded._programs", lambda _: None)
    with pytest.raises(DatabaseUnavailable, match="Free some disk space") as refusal:
        count("embedded", blueprint)
    assert str(refusal.value).count("No room") == 1


def test_on_somebodys_server_only_our_own_things_are_touched(own_server, blueprint):
    clean(own_server.url)
    for name in ("cowork_0123456789abcdef_0", "cowork_world_0123456789abcdef"):
        own_server.run(f"CREATE DATABASE {name} OWNER tester")
    own_server.run("CREATE ROLE cowork_0123456789abcdef_0_0 ROLE tester")
    theirs = own_server.names()

    with Pool(own_server.url) as pool, pool.clone(blueprint) as database:
        restricted_login(database, "shop", "agent").execute("CREATE TABLE shop.mine ()")
        in_use = own_server.names()
        assert count(own_server.url, blueprint) == 2
        assert in_use <= own_server.names()
    [template] = own_server.names() - theirs

    killed = Server(own_server.url)
    database = killed.clone(template, blueprint)
    restricted_login(database, "shop", "agent")
    database._disconnect()
    own_server.run(f"SELECT pg_terminate_backend({killed._admin.info.backend_pid}, 9000)")
    killed.close()
    assert len(own_server.names() - theirs) == 3
    count(own_server.url, blueprint)
    assert own_server.names() - theirs == {template}
    assert clean(own_server.url) == [template]
    assert own_server.names() == theirs


def test_an_unusable_server_is_explained_without_the_password(own_server, blueprint):
    own_server.run("CREATE ROLE reader LOGIN PASSWORD 'sesame'")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        elsewhere = own_server.url.replace(str(own_server.port), str(closed.getsockname()[1]))
        for url, message in [
            (own_server.url.replace("tester", "reader"), 'ALTER ROLE "reader" CREATEDB CREATEROLE'),
            (own_server.url.replace("sesame", "sesame2"), "password authentication failed"),
            (own_server.url.replace("sesame", "sesame%zz"), "malformed"),
            (elsewhere, "Connection refused"),
        ]:
            with pytest.raises(DatabaseUnavailable, match=message) as refusal:
                count(url, blueprint)
            assert "sesame" not in str(refusal.value)


@pytest.fixture
def docker(cache, tmp_path, monkeypatch, own_server):
    """This `docker` has no engine. It notes its commands, and the container is our own server."""
    program = tmp_path / "docker"
    program.write_text(f"""#!{sys.executable}
import pathlib, psycopg, sys
_, compose, _, env, _, file, _, project, *command = sys.argv
assert (compose, pathlib.Path(file).name) == ("compose", "compose.yaml")
print(*command, file=open({str(tmp_path / "commands")!r}, "a"))
if command[0] == "up":
    name, password = pathlib.Path(env).read_text().split("=")
    assert name in pathlib.Path(file).read_text()
    with psycopg.connect({own_server.admin_url!r}) as server:
        if not server.execute("SELECT FROM pg_roles WHERE rolname = 'cowork'").rowcount:
            server.execute(f"CREATE ROLE cowork SUPERUSER LOGIN PASSWORD '{{password}}'")
if command[0] == "port":
    print("127.0.0.1:{own_server.port}")
""")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    return program


def test_the_container_is_shared_until_its_last_user_leaves(docker, blueprint):
    def commands():
        return (docker.parent / "commands").read_text().splitlines()

    with ExitStack() as first:
        first.enter_context(first.enter_context(Pool("docker")).clone(blueprint))
        assert count("docker", blueprint) == 2
        assert commands() == ["up --detach --wait", "port postgres 5432"] * 2
    assert commands()[4:] == ["down"]
    clean("docker")
    assert commands()[5:] == ["down --volumes"]


def test_without_docker(docker, blueprint):
    docker.write_text("#!/bin/sh\necho Cannot connect to the Docker daemon; exit 1")
    with pytest.raises(DatabaseUnavailable, match=r"(?s)Docker daemon.*Start Docker"):
        count("docker", blueprint)
    docker.unlink()
    with pytest.raises(DatabaseUnavailable, match="no `docker` on PATH"):
        count("docker", blueprint)
