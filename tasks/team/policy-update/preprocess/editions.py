from .texts import INTRODUCTION, LABELS


def blocks(scene, edition):
    """An edition of the policy as paragraphs and a table, for a document."""
    since, approver, days, *header = scene.text(*LABELS)
    return [
        f"{since}: {edition['since']}",
        f"{approver}: {edition['approver']}",
        scene.text(*INTRODUCTION),
        [header, *map(list, edition["rates"].items())],
        f"{days}: {edition['days']}",
    ]


def markdown(scene, edition):
    """The same for a page."""
    *top, (header, *rows), last = blocks(scene, edition)
    table = "\n".join(f"| {duty} | {rate} |" for duty, rate in [header, ("---", "---"), *rows])
    return "\n\n".join([*top, table, last])
