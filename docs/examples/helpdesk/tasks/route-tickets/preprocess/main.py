def prepare(scene):
    engineers = scene.query("SELECT * FROM helpdesk.engineers ORDER BY topic, login")
    tickets = []
    for pair in zip(engineers[::2], engineers[1::2], strict=True):
        present, away = scene.random.sample(pair, 2)
        scene.query(
            "UPDATE helpdesk.engineers SET on_duty = (login = %s) WHERE topic = %s",
            [present["login"], present["topic"]],
        )
        # One ticket to route, and one for each way of doing too much.
        for status, assignee in (("open", None), ("open", away["login"]), ("closed", None)):
            tickets.append({"topic": present["topic"], "status": status, "assignee": assignee})
    scene.random.shuffle(tickets)
    # Each variant has ids of its own, so that no other variant's answer fits it.
    numbered = enumerate(tickets, 100 * (scene.variant + 1))
    scene.insert("helpdesk.tickets", [{"id": n, "customer": "Alder", **t} for n, t in numbered])
