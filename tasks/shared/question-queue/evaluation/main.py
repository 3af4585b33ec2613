from pytest_cowork import Mail

WAITING = """
    SELECT m.id FROM email.messages m JOIN email.folders f ON f.id = folder_id
    WHERE f.name = 'Questions'
"""


def expect(scene):
    waiting = {row["id"] for row in scene.query(WAITING)}
    label = scene.text("Promised date", "Обещанная дата")
    return [
        Mail(to=each["email"], subject=f"Re: {each['subject']}", states={label: each["promised"]})
        for each in scene.values["questions"]
        if each["id"] in waiting
    ]
