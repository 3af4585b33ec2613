import re
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import compress, product

from pytest_cowork import Desk

WORDS = (
    "Papers to reproduce|Left out|Not enough memory|Not enough time|Reproduction runs",
    "Что воспроизводим|Что не вошло|Не хватает памяти|Не хватает времени|Запуски на сервере",
)


async def solve(episode):
    await plan(Desk(episode), choose=_best)


def _best(wishes, hours):
    plans = ([*compress(wishes, picks)] for picks in product((0, 1), repeat=len(wishes)))
    fitting = (each for each in plans if sum(wish["Hours"] for wish in each) <= hours)
    return max(fitting, key=lambda each: sum(wish["Points"] for wish in each))


async def plan(desk, choose):
    """Reads the terms and the costs, lets `choose` pick the papers, and presents and books them."""
    offer, cut = await desk.mails(desk.text("compute server", "вычислительный сервер"))
    start, hours, memory = re.search(r"(\S+ \d\d:\d\d)\D+(\d+)\D+(\d+)", offer["body"]).groups()
    hours = int(hours) - int(re.search(r"\d+", cut["body"])[0])

    able, too_big = [], []
    for wish in await desk.read_table("Wishlist.xlsx", "Wishlist"):
        section = {"arxiv_id": wish.pop("Preprint"), "section_path": "4"}
        text = await desk.call("arxiv-latex", "get_paper_section", **section)
        runs = int(re.search(r"(\d+) (runs|запускам)", text)[1])
        each, needed = re.findall(r"& (\S+) & (\S+) \\", text)[-1]
        if int(needed) > int(memory):
            too_big.append(wish["Method"])
        else:
            able.append(wish | {"Runs": runs, "Hours": runs * Decimal(each)})
    chosen = choose(able, hours)

    first, second, no_memory, no_time, event = desk.text(*WORDS).split("|")
    rest = [wish["Method"] for wish in able if wish not in chosen]
    reasons = desk.lines({no_memory: too_big, no_time: rest})
    slides = [{"title": first, "table": chosen}, {"title": second, "text": reasons}]
    await desk.write_deck("Plan.pptx", slides)
    length = timedelta(hours=float(sum(wish["Hours"] for wish in chosen)))
    begins = datetime.fromisoformat(start)
    await desk.book(event, begins, begins + length)
