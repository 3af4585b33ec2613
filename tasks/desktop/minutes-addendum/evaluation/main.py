from pytest_cowork import Document


def expect(scene):
    values = scene.values
    added = {
        scene.text("Decision", "Решение"): values["number"],
        scene.text("Approved in all", "Всего одобрено"): sum(values["approved"]),
    }
    return [
        Document("Minutes.docx", states=added),
        Document("Minutes.docx", states=[values["title"], *values["decisions"]]),
    ]
