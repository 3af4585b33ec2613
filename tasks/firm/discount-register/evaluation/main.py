from pytest_cowork import DataFile

RULES = ["authority", "succession", "cover", "cover-ends"]


def register(firm, values):
    return [
        {
            "matter": discount.matter,
            "percent": discount.percent,
            "revisions": discount.revisions,
            "by": firm.people[discount.by].email,
            "on": discount.on,
        }
        for discount in map(firm.discount, values["matters"])
        if discount.revisions
    ]


def expect(scene):
    return [DataFile("discounts.json", register(scene.firm, scene.values), key="matter")]
