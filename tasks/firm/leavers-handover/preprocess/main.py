def prepare(scene):
    firm = scene.firm
    staffed = sorted({who for number in firm.open_matters for who in firm.matters[number].team})
    # Few people hold enough, so neighbouring variants choose among different ones.
    firm.draw(lambda random: {"login": random.choice(staffed[scene.variant % 3 :: 3])})
    scene.values["leaver"] = firm.people[scene.values["login"]].name
