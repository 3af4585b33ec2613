def test_a_task_with_sql_and_mail(own_server, project):
    expect = """
        from pytest_cowork import Mail

        def expect(scene):
            [row] = scene.query('''
                SELECT count(*) FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
                WHERE "EMPLOYEE_NAME" LIKE 'Анна %'
            ''')
            assert row["count"]
            return [Mail(to="a@x.example", states=[row["count"]])]
    """
    solve = """
        async def solve(episode):
            query = "SELECT countIf(EMPLOYEE_NAME ILIKE 'анна %') n FROM HR_ANALYTICS.EMPLOYEES"
            [row] = (await episode.call("clickhouse", "read_query", query=query)).json()["rows"]
            await episode.call("emails", "send_email", to="a@x.example", subject="", body=row["N"])
    """
    project.task(servers=["clickhouse", "emails"], expect=expect, solve=solve)
    before = own_server.names()

    options = ["--agent=oracle", "--cowork-lang=ru", "--cowork-trials=4", "-n2"]
    run = project.run(*options, f"--cowork-db={own_server.url}")

    run.result.assert_outcomes(passed=4)
    [template] = own_server.names() - before
    assert template.startswith("cowork_world_")
    assert run.manifest["options"]["db"] == "url"
    saved = [path.read_bytes() for path in run.path.rglob("*") if path.is_file()]
    assert not any(b"sesame" in content for content in saved)
