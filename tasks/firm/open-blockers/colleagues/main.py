def colleagues(scene):
    return scene.firm.colleagues()
