def prepare(scene):
    def choose(random):
        return {"matters": sorted(random.sample(scene.firm.open_matters, 5))}

    scene.firm.draw(choose)
