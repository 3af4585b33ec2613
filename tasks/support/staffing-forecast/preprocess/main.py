# The least and most hours of work that a ticket of each type may take, in half hours.
HALF_HOURS = {
    "delivery": (8, 14),
    "product_quality": (14, 22),
    "technical": (20, 32),
    "billing": (6, 10),
    "account": (4, 8),
    "question": (2, 4),
}


def prepare(scene):
    random = scene.random
    shrinking = random.choice(["billing", "account"])
    assumptions = [
        {
            "Issue type": kind,
            "Growth on 2025, %": random.randint(4, 25) * (-1 if kind == shrinking else 1),
            "Hours per ticket": random.randint(*span) / 2,
        }
        for kind, span in HALF_HOURS.items()
    ]
    scene.add_spreadsheet("Support planning", {"Assumptions": assumptions})
    [head] = scene.staff(role=("Head of Customer Support", "Руководитель службы поддержки"))
    first = random.randint(4, 6)
    months = range(first, first + random.randint(6, 7))
    scene.values.update(head=head["name"], address=head["email"], hours=random.randint(4, 6))
    scene.values.update(first=f"2026-{months[0]:02}", last=f"2026-{months[-1]:02}")
    scene.values.update(months=list(months), assumptions=assumptions)
