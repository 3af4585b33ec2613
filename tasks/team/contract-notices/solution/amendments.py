"""What the amendments on file say."""

import re

DAY = r"(\d\d)\.(\d\d)\.(\d{4})"


async def read_amendments(desk, needs_both_signatures):
    """The register's properties as amended, by contract number."""
    files = await desk.call("filesystem", "list_directory", path="amendments")
    texts = [" ".join((await desk.read(f"amendments/{file['name']}")).split()) for file in files]
    terms = {}
    for text in sorted(texts, key=_days):
        if text.count(desk.text("Signed", "Подписано")) == 2 or not needs_both_signatures:
            terms.setdefault(re.search(r"CTR-\d+-\d+", text)[0], {}).update(_terms(desk, text))
    return terms


def _days(text):
    return ["-".join(reversed(parts)) for parts in re.findall(DAY, text)]


def _terms(desk, text):
    for day in _days(text)[1:]:
        yield "Ends", {"date": {"start": day}}
    for days in re.findall(r"(\d+) (?:days|дней)", text):
        yield "Notice days", {"number": int(days)}
    if desk.text("renews itself", "продлевается") in text:
        yield "Renews itself", {"checkbox": True}
    if desk.text("struck out", "исключается") in text:
        yield "Renews itself", {"checkbox": False}
