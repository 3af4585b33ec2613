"""List tasks with their servers and tags.

With no path it lists tasks/, or else the pack that ships with pytest-cowork.
"""

import argparse
import json
import sys

from pytest_cowork._cli.project import Project, default_tasks, languages


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH")
    parser.add_argument("-k", default="", metavar="EXPRESSION", help="as in pytest")
    parser.add_argument("-m", default="", metavar="EXPRESSION", help="as in pytest")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: argparse.Namespace) -> int:
    paths = options.paths or [str(default_tasks())]
    project = Project.collect([*paths, "-k", options.k, "-m", options.m])
    if options.json:
        listing = [
            {
                "name": task.name,
                "path": str(task.path),
                "languages": languages(task),
                "servers": task.servers,
                "local_tools": task.local_tools,
                "tags": task.tags,
                "world": task.world,
                "max_steps": task.max_steps,
            }
            for task in project.tasks
        ]
        print(json.dumps(listing, ensure_ascii=False, indent=2))
    else:
        rows = [("TASK", "LANG", "TAGS", "SERVERS")] + [
            (task.name, ",".join(languages(task)), ",".join(task.tags), ",".join(task.servers))
            for task in project.tasks
        ]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            print("  ".join(map(str.ljust, row, widths)).rstrip())
        print(f"{len(project.tasks)} tasks")
    for place, problem in project.broken.items():
        print(f"{place}: {problem}", file=sys.stderr)
    return 1 if project.broken else 0
