import re

from pytest_cowork import Desk

WORDS = (("References", "Preprints only"), ("Список литературы", "Только препринты"))


async def solve(episode):
    desk = Desk(episode)
    cited = dict.fromkeys(re.findall(r"\[(.+?)\]", await desk.read("Article.docx")))
    index = (await desk.call("scholarly", "list-scholar-papers"))["papers"]

    rows, preprints = [["No", "Cited as", "First author", "Year", "Venue", "DOI"]], 0
    for number, name in enumerate(cited, 1):
        entries = [entry for entry in index if f"{entry['title']}:".startswith(f"{name}:")]
        entry, doi = min(entries, key=lambda entry: "arXiv" in entry["venue"]), None
        if "eprint_url" in entry:
            found = await desk.call("scholarly", "search-arxiv", keyword=entry["eprint_url"][-10:])
            doi = found["papers"][0].get("doi")
        preprints += "arXiv" in entry["venue"]
        rows.append([number, name, entry["authors"][0], entry["pub_year"], entry["venue"], doi])

    subject, label = desk.text(*WORDS)
    await desk.write_workbook("References.xlsx", {"References": rows})
    await desk.send(
        desk.values["editor"], subject, {label: preprints}, attachments="References.xlsx"
    )
