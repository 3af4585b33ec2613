def prepare(scene):
    def choose(random):
        return {"matters": sorted(random.sample(scene.firm.open_matters, 3))}

    scene.firm.draw(choose, twins="withdrawal")
    scene.values["tomorrow"] = scene.firm.add_working_days(scene.today, 1)
