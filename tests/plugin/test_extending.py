"""Fixtures and hooks, as a user's conftest.py uses them."""

import pytest

import pytest_cowork


def test_every_public_name_loads():
    assert [getattr(pytest_cowork, name).__name__ for name in pytest_cowork.__all__] == [
        *pytest_cowork.__all__
    ]


def test_an_ordinary_test_can_use_the_fixtures(cowork_database, cowork_workspace, cowork_mcp):
    (cowork_workspace / "a.txt").write_text("text")
    sent = cowork_mcp.call(
        "emails", "send_email", to="a@x.example", subject="Hi", body="", attachments=["a.txt"]
    )
    query = "SELECT content FROM email.attachments WHERE message_id = %s"
    assert cowork_database.query(query, [sent.json()["id"]]) == [{"content": b"text"}]
    assert "create_event" in [tool.name for tool in cowork_mcp.tools("google_calendar")]


def test_each_fixture_can_be_overridden(project):
    project.task()
    project.write(
        "conftest.py",
        """
        import pytest
        from mcp.server import MCPServer

        @pytest.fixture
        def cowork_database(cowork_database):
            cowork_database.query("CREATE TABLE hints AS SELECT 42 AS answer")
            return cowork_database

        @pytest.fixture
        def cowork_workspace(tmp_path):
            (tmp_path / "name.txt").write_text("note.txt")
            return tmp_path

        @pytest.fixture
        def cowork_mcp(cowork_mcp, cowork_database):
            server = MCPServer("hints")

            @server.tool()
            def hint() -> int:
                return cowork_database.query("TABLE hints")[0]["answer"]

            cowork_mcp.add("hints", server)
            return cowork_mcp

        @pytest.fixture
        def cowork_agent():
            async def mine(episode):
                path = (episode.workspace / "name.txt").read_text()
                hint = await episode.call("hints", "hint")
                await episode.call("filesystem", "write_file", path=path, content=hint.text)

            return lambda episode: mine(episode)
        """,
    )
    run = project.run()
    assert run.ending() == ("passed", "done", 1), run.output
    assert run.manifest["agent"].startswith("conftest:cowork_agent")


def test_a_plugin_adds_an_agent_and_a_server_and_observes(project):
    project.task(servers=["notes"])
    project.write(
        "my_plugin.py",
        """
        from mcp.server import MCPServer

        seen = []

        def pytest_cowork_agent(name):
            if name == "mine":
                return lambda episode: episode.call("notes", "jot", text="42").text

        def pytest_cowork_servers():
            def notes(database, workspace):
                server = MCPServer("notes")

                @server.tool()
                def jot(text: str) -> str:
                    (workspace / "note.txt").write_text(text)
                    return "Noted"

                return server

            return {"notes": notes}

        def pytest_cowork_episode_start(episode):
            seen.append(episode.task)

        def pytest_cowork_episode_event(event):
            seen.append((event["actor"], event["tool"], event["content"][0]["text"]))

        def pytest_cowork_episode_finish(result):
            seen.append(result["status"])

        def pytest_terminal_summary(terminalreporter):
            terminalreporter.line(f"SEEN {seen}")
        """,
    )
    project.pytester.syspathinsert()
    run = project.run("-p", "my_plugin", "--agent=mine")
    assert "SEEN ['note', ('agent', 'jot', 'Noted'), 'passed']" in run.output


@pytest.mark.slow
def test_a_seed_joins_the_world_and_its_cache_key(project, tmp_path, monkeypatch):
    monkeypatch.setenv("COWORK_CACHE_DIR", str(tmp_path))
    prepare = "def prepare(scene):\n    scene.values.update(scene.query('TABLE crm.hints')[0])"
    project.task(prepare=prepare)
    project.write(
        "conftest.py",
        """
        from pathlib import Path

        SEED = Path(__file__).with_name("seed.sql")

        def pytest_cowork_seed(connection):
            connection.execute(SEED.read_text())

        def pytest_cowork_seed_inputs():
            return [SEED]
        """,
    )
    worlds = []
    for answer in (7, 8):
        project.write(
            "seed.sql", f"CREATE SCHEMA crm; CREATE TABLE crm.hints AS SELECT {answer} answer"
        )
        run = project.run("--agent=oracle")
        assert f"answer, {answer}," in run.saved("traj.json")["prompt"]
        worlds.append(run.manifest["world"]["en"])
    assert [name for name in worlds[0] if worlds[0][name] != worlds[1][name]] == ["own"]


def test_state_that_lives_elsewhere_is_reset_and_graded(project):
    expect = """
        from pytest_cowork import Rows

        def expect(scene):
            return [Rows("crm.deals", updated=[{"id": 1, "stage": "won"}])]
    """
    for name in ("a_careless", "b_careful", "c_idle"):
        project.task(name, expect=expect)
    project.write(
        "conftest.py",
        """
        import pytest

        deals = []

        def pytest_cowork_reset():
            deals[:] = [{"id": 1, "stage": "open"}, {"id": 2, "stage": "open"}]

        def pytest_cowork_snapshot():
            return {"crm.deals": deals}

        @pytest.fixture
        def cowork_agent():
            def agent(episode):
                if episode.task != "c_idle":
                    deals[0]["stage"] = "won"
                if episode.task == "a_careless":
                    deals.pop()

            return agent
        """,
    )
    run = project.run()
    assert [line["score"] for line in run.lines] == [0.5, 1, 0]
    assert "crm.deals: expected no such change, found id=2 deleted" in run.output
