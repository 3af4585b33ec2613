def prepare(scene):
    customers = scene.query("SELECT DISTINCT customer FROM helpdesk.tickets ORDER BY 1")
    customer = scene.random.choice(customers)["customer"]
    for number, status in enumerate(["closed", "open"], 100):
        # The seed gives a customer under 500 minutes, so no two variants have the same sum.
        minutes = 1000 * scene.variant + scene.random.randrange(30, 300)
        ticket = {"id": number, "customer": customer, "topic": "network", "status": status}
        scene.insert("helpdesk.tickets", [ticket | {"minutes_down": minutes}])
    scene.values.update(customer=customer, rate=scene.random.randrange(12, 40))
