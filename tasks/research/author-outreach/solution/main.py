import re
from collections import defaultdict

from pytest_cowork import Desk

WORDS = (
    ("Seminar invitation", "Date", "Talk", "Withdrawn", "yes"),
    ("Приглашение на семинар", "Дата", "Доклад", "Отозвано", "да"),
)


async def solve(episode):
    desk = Desk(episode)
    subject, date, talk, withdrawn, yes = desk.text(*WORDS)
    query = " OR ".join(re.findall(r"\w+", str(desk.values["benchmarks"])))
    written = defaultdict(list)
    for paper in (await desk.call("arxiv_local", "search_papers", query=query))["papers"]:
        for name in paper["authors"]:
            written[name] += [] if withdrawn in paper["comment"] else [paper]

    page = await desk.call("fetch", "fetch_markdown", url=desk.values["directory"])
    members = re.findall(rf"\| ([^|]+) \| (\d+) \| (\S+) \| {yes} \|", page)
    members.sort(key=lambda member: (-len(written[member[0]]), member[1]))

    rows = [["Name", "Preprints", "Talk", "Institute"]]
    for name, _, address in members[:3]:
        paper = max(written[name], key=lambda paper: paper["published"])
        await desk.call("arxiv_local", "download_paper", paper_id=paper["id"])
        text = (await desk.call("arxiv_local", "read_paper", paper_id=paper["id"]))["content"]
        method = paper["title"].partition(":")[0]
        rows.append([name, len(written[name]), method, re.search(r"\((.+)\)\n", text)[1]])
        await desk.send(address, subject, {date: desk.values["day"], talk: method})
    await desk.write_document("Speakers.docx", [rows])
