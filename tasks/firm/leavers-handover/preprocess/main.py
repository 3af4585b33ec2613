def prepare(scene):
    firm = scene.firm
    staffed = sorted({who for number in firm.open_matters for who in firm.matters[number].team})
    # Few people hold enough, so neighbouring variants choose among different ones.
    firm.draw(lambda random: {"login": random.choice(staffed[scene.variant % 3 :: 3])})
    scene.values["leaver"] = firm.people[scene.values["login"]].name
    scene.insert("teamly.spaces", [{"key": "PEOPLE", "name": scene.text("People", "Сотрудники")}])
    text = scene.text("The last day is this Friday.", "Последний день — эта пятница.")
    scene.values["page"] = scene.add_article("PEOPLE", f"Handover: {scene.values['leaver']}", text)
