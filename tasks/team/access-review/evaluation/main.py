from pytest_cowork import Mail, Sheet

ACTIONS = {
    "stranger": "escalate",
    "signed in after leaving": "escalate",
    "left": "close",
    "a day too idle": "suspend",
    "never used": "suspend",
    "billing outside finance": "downgrade",
    "admin outside IT": "downgrade",
}


def expect(scene):
    text = scene.text
    rows = [
        {"Login": each["login"], "Action": ACTIONS[each["case"]], "Last sign-in": each["last"]}
        for each in scene.values["accounts"]
        if each["case"] in ACTIONS
    ]
    escalated = [row["Login"] for row in rows if row["Action"] == "escalate"]
    [director] = scene.staff(role=("IT Director", "ИТ-директор"))
    return [
        Sheet("Access_review.xlsx", "Actions", rows, key="Login"),
        Mail(
            to=scene.values["admin"],
            subject=text("Access review", "Проверка доступа"),
            attachments="Access_review.xlsx",
        ),
        Mail(
            to=director["email"],
            subject=text("Access incident", "Инцидент доступа"),
            states={text("Accounts", "Учётные записи"): escalated},
        ),
    ]
