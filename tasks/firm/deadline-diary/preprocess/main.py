def prepare(scene):
    def choose(random):
        return {"matters": sorted(random.sample(scene.firm.open_matters, 4)), "today": scene.today}

    scene.firm.draw(choose, twins="withdrawal")
