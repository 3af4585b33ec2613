import json

AGENT = """
    import json

    def run(episode):
        def call(tool, **arguments):
            return episode.call("local", tool, **arguments)

        saved = call("save_overlong_output", content="a" * 10_000 + "the end").json()
        episode.call("filesystem", "write_file", path="Иголка.txt", content="")
        [found] = call("history", action="search", query="иголка").json()["calls"]
        return json.dumps({
            "tools": [tool.name for tool in episode.tools if tool.server == "local"],
            "pages": saved["pages"],
            "page": call("view_overlong_output", id=saved["id"], page=1).text,
            "beyond": call("view_overlong_output", id=saved["id"], page=2).text,
            "viewed": call("history", action="view", seq=found["seq"]).text,
            "listed": call("history").json()["total"],
            "context": call("manage_context").text,
            "slept": call("sleep", seconds=0.01).text,
            "long": call("sleep", seconds=1e9).text,
            "unlisted": call("python_execute", code="").text,
        })
"""


def test_a_task_gets_the_local_tools_that_it_lists(project):
    listed = ["sleep", "handle_overlong_tool_outputs", "manage_context", "history"]
    project.task(local_tools=listed)
    project.write("agent.py", AGENT)
    run = project.run("--agent=py:agent:run")
    said = json.loads(run.saved("traj.json")["reply"])
    assert sorted(said.pop("tools")) == [
        *("history", "manage_context", "save_overlong_output", "sleep", "view_overlong_output")
    ]
    assert said.pop("unlisted").startswith("There is no local tool 'python_execute'")
    assert said == {
        "pages": 2,
        "page": "[Page 1 of 0 to 1]\nthe end",
        "beyond": "The pages are 0 to 1.",
        "viewed": "[Page 0 of 0 to 0]\nWrote Иголка.txt.",
        "listed": 4,
        "context": "Your own program keeps your context, so this tool cannot see or trim it.",
        "slept": "Waited 0.01 s.",
        "long": "seconds must be from 0 to 300.",
    }
