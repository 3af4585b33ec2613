"""What is kept warm between episodes carries nothing from one to the next."""

import json

WRECKER = '''
    import hashlib, json, pytest
    from psycopg import sql

    TABLES = """
        SELECT oid::regclass::text AS name FROM pg_class
        WHERE relkind = 'r' AND NOT relisshared ORDER BY oid
    """
    CONTENTS = "SELECT count(*), sum(hashtextextended(t::text || ctid, 0)) FROM {} t"
    SCHEMAS = "SELECT nspname FROM pg_namespace WHERE oid >= 16384"
    MESS = """
    import os, pathlib, shutil
    shutil.rmtree("inputs")
    pathlib.Path("brief.txt").write_text("Spoiled")
    os.makedirs("locked/deep")
    os.mkfifo("pipe")
    os.symlink("nowhere", "link")
    os.chmod("locked", 0)
    """

    def state(episode, database):
        """Every row of every table, PostgreSQL's own catalogs among them, and where it lies."""
        query, home = database.query, episode.workspace.parent
        return {
            "tables": {t["name"]: query(CONTENTS.format(t["name"])) for t in query(TABLES)},
            "sequences": query("SELECT * FROM pg_sequences ORDER BY 1, 2"),
            "settings": query("SELECT name, setting FROM pg_settings WHERE source <> 'default'"),
            "files": {
                str(path.relative_to(home)): [
                    path.lstat().st_mode,
                    path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest(),
                ]
                for path in home.rglob("*")
            },
            "tools": repr(episode.tools),
        }

    def seen_through_tools(episode):
        return {
            "memory": episode.call("memory", "read_graph").json(),
            "warehouse": episode.call("clickhouse", "list_databases").json(),
        }

    def wreck_with_tools(episode):
        thing = {"name": "Leftover", "entityType": "note", "observations": ["x"]}
        assert not episode.call("memory", "create_entities", entities=[thing]).is_error
        assert not episode.call("clickhouse", "create_databases", databases=["LEFTOVER"]).is_error
        emptying = "TRUNCATE TABLE SALES_DW.PUBLIC.PAYMENTS"
        assert not episode.call("clickhouse", "write_query", query=emptying).is_error
        assert episode.call("local", "python_execute", code=MESS).json()["exit_code"] == 0

    def wreck_by_hand(episode, database):
        """More than any tool allows: as the database's owner, and inside the worker."""
        for schema in database.query(SCHEMAS):
            name = sql.Identifier(schema["nspname"]).as_string()
            database.query(f"DROP SCHEMA {name} CASCADE")
        [[name]] = (row.values() for row in database.query("SELECT current_database()"))
        database.query(f"ALTER DATABASE {name} SET work_mem = '1MB'; SET work_mem = '1MB'")
        database.connect().execute("CREATE TABLE leftover (); BEGIN; CREATE TABLE unfinished ()")
        (episode.workspace.parent / "beside.txt").write_text("Leftover")
        for tool in episode.tools:
            tool.input_schema.clear()

    @pytest.fixture
    def cowork_agent(request, cowork_database):
        def wreck(episode):
            before = state(episode, cowork_database) | seen_through_tools(episode)
            wreck_with_tools(episode)
            after = seen_through_tools(episode)
            wreck_by_hand(episode, cowork_database)
            after |= state(episode, cowork_database)
            with (request.config.rootpath / "states.jsonl").open("a") as states:
                print(json.dumps([before, after], default=str), file=states)

        return wreck
'''


def test_an_episode_that_wrecks_all_in_its_reach_leaves_the_next_ones_fresh(project):
    """The second one's database is cloned while the first is at work, and the third's after."""
    project.task(servers=["clickhouse", "memory"], local_tools=["python_execute"])
    project.write("tasks/note/initial_workspace/brief.txt", "Brief")
    project.write("tasks/note/initial_workspace/inputs/figures.csv", "1,2")
    project.write("conftest.py", WRECKER)
    run = project.run("--cowork-trials=3")
    states = project.path / "states.jsonl"
    assert states.exists(), run.output
    (fresh, wrecked), (second, _), (third, _) = map(json.loads, states.read_text().splitlines())
    assert [part for part in fresh if fresh[part] == wrecked[part]] == []
    assert {"email.messages", "pg_class"} <= fresh["tables"].keys()
    assert second == fresh
    assert third == fresh
