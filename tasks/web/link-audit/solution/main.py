import re

from pytest_cowork import Desk

WORDS = (("Dead links", "Mended"), ("Битые ссылки", "Исправлено"))


async def locate(episode, name, url):
    """Where the document opens, or None."""
    result = await episode.call("fetch", "fetch_markdown", url=url)
    if result.is_error or name not in result.text or re.search("no longer|больше не", result.text):
        return None
    moved = re.search(r"\]\((http\S+?)\)", result.text)
    return await locate(episode, name, moved[1]) if moved else url


async def solve(episode):
    desk, dead, mended = Desk(episode), [], 0
    for page in (await desk.call("teamly", "list_pages"))["pages"]:
        if "links" not in page["labels"] or "superseded" in page["labels"]:
            continue
        body = (await desk.call("teamly", "get_page", page_id=page["id"]))["body"]
        for name, url in re.findall(r"\| (.+) \| (http\S+) \|", body):
            found = await locate(episode, name, url)
            if not found:
                dead.append({"Page": page["title"], "Document": name, "Address": url})
            elif found != url:
                body, mended = body.replace(url, found), mended + 1
        await desk.call("teamly", "update_page", page_id=page["id"], body=body)
    await desk.write_workbook("Dead_links.xlsx", {"Dead": dead})
    subject, label = desk.text(*WORDS)
    await desk.send(desk.values["buyer"], subject, {label: mended}, attachments="Dead_links.xlsx")
