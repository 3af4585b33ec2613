def prepare(scene):
    firm = scene.firm
    discounted = [number for number in firm.open_matters if firm.discount(number).revisions]
    firm.draw(
        lambda random: {"matters": sorted(random.sample(discounted, 20))}, unwritten="discounts"
    )
