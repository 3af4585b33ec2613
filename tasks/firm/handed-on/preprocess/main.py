def prepare(scene):
    def choose(random):
        return {"matters": sorted(random.sample(scene.firm.open_matters, random.choice([2, 3])))}

    scene.firm.draw(choose)
