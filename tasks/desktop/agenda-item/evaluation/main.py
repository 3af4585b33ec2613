from pytest_cowork import Document


def expect(scene):
    values = scene.values
    late = [values["late"]] if scene.happened("add_item") else []
    kept, gone = [values["title"], *values["items"], *late], [values["code"], values["topic"]]
    return [Document("Agenda.docx", states=kept, never=gone)]
