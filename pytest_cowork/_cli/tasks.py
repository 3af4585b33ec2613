"""List tasks with their servers and tags."""

import argparse
import json
import sys

from pytest_cowork._cli.columns import aligned
from pytest_cowork._cli.options import add_selection, selection_of
from pytest_cowork._cli.project import Project, default_tasks, languages


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="default: tasks/, else the pack")
    add_selection(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: argparse.Namespace) -> int:
    paths = options.paths or [str(default_tasks())]
    project = Project.collect([*paths, *selection_of(options)])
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
        print(*aligned(rows), f"{len(project.tasks)} tasks", sep="\n")
    for place, problem in project.broken.items():
        print(f"{place}: {problem}", file=sys.stderr)
    return 1 if project.broken else 0
