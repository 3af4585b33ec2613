from pytest_cowork import OnlineSheet


def expect(scene):
    new = [scene.values["new"]] if scene.happened("add_subscriber") else []
    return [OnlineSheet("Newsletter", "List", scene.values["subscribers"] + new, key="Email")]
