"""A project of two tasks, whose py: agent gets a table wrong and writes markup everywhere."""

import json

MARKUP = "</pre></script>\"'><script>window.ran=1</script><img src=x onerror=window.ran=1>"
PAGE = "<!doctype html><script>window.ran=1</script>"
DRAWING = '<svg xmlns="http://www.w3.org/2000/svg"><script>window.ran=1</script></svg>'
NAMES = {"page.html": PAGE, "page": PAGE, "page.png": PAGE, "drawing.svg": DRAWING}


def _config(tag, *servers):
    return json.dumps({"format": 1, "needed_mcp_servers": servers, "tags": [tag, "easy"]})


FILES = {
    "pyproject.toml": "[tool.pytest.ini_options]\n",
    "tasks/note/task_config.json": _config("office", "filesystem"),
    "tasks/note/docs/task.md": "Write 42 in note.txt.",
    "tasks/note/evaluation/main.py": """
        from pytest_cowork import TextFile

        def expect(scene):
            return [TextFile("note.txt", states=[42])]
    """,
    "tasks/note/solution/main.py": """
        async def solve(episode):
            await episode.call("filesystem", "write_file", path="note.txt", content="42")
    """,
    "tasks/stock/task_config.json": _config("sales", "excel", "emails", "filesystem", "word"),
    "tasks/stock/docs/task.md": "List the stock in Stock.xlsx.",
    "tasks/stock/evaluation/main.py": """
        from pytest_cowork import Sheet

        def expect(scene):
            counts = {"pens": 3, "ink": 5, "pads": 7}
            rows = [{"Item": item, "Count": count} for item, count in counts.items()]
            return [Sheet("Stock.xlsx", "Stock", rows, key="Item")]
    """,
    "tasks/stock/solution/main.py": """
        async def solve(episode):
            rows = [["Item", "Count"], ["pens", 3], ["ink", 5], ["pads", 7]]
            await episode.call("excel", "create_workbook", filepath="Stock.xlsx")
            await episode.call(
                "excel", "write_data_to_excel", filepath="Stock.xlsx", sheet_name="Stock", data=rows
            )
    """,
    "agents.py": f"""
        from PIL import Image

        MARKUP = {MARKUP!r}

        async def sloppy(episode):
            call = episode.call
            if episode.task == "note":
                await call("filesystem", "write_file", path="note.txt", content="42")
                return "=1+1"
            episode.record(MARKUP, role=MARKUP, input_tokens=90, output_tokens=10, cost=0.25)
            episode.record("Half a pair: \\ud83d")
            await call(MARKUP, MARKUP, **{{MARKUP: MARKUP}})
            rows = [["Item", "Count"], ["pens", 3], ["ink", 6], [MARKUP, 1]]
            await call("excel", "create_workbook", filepath="Stock.xlsx")
            await call(
                "excel", "write_data_to_excel", filepath="Stock.xlsx", sheet_name="Stock", data=rows
            )
            await call("word", "create_document", filename="Memo.docx")
            await call("word", "add_paragraph", filename="Memo.docx", text="All counted.")
            await call("word", "add_table", filename="Memo.docx", rows=1, cols=2, data=[["a", "b"]])
            await call("emails", "send_email", to="a@ladoga.example", subject="Hi", body=MARKUP)
            for name, text in {NAMES!r}.items():
                (episode.workspace / name).write_text(text)
            (episode.workspace / '"><b>#?.txt').write_text("Oddly named")
            Image.new("RGB", (8, 6)).save(episode.workspace / "picture.png")
            await call("filesystem", "read_media_file", path="picture.png")
            return MARKUP
    """,
    "program.py": """
        open("note.txt", "w").write("42")
        print("Written by a program.")
    """,
}
