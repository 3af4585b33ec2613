from pytest_cowork import Sheet


def expect(scene):
    use = scene.values["use"]
    rows = [row | {"February": sum(use[row["Meter"]])} for row in scene.values["office"]]
    return [Sheet("Meters.xlsx", "Office", rows, key="Meter")]
