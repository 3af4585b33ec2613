from datetime import timedelta

from .texts import LETTER, NOTES

FORM = "conference-registration"
LISTED = """
    SELECT * FROM (
        SELECT DISTINCT ON ("EMAIL") "EMAIL" AS email, "EMPLOYEE_NAME" AS name,
               "DEPARTMENT" AS team, answers ->> 'cr-meal' AS lunch,
               answers ->> 'cr-coming' AS coming
        FROM gform.responses
        JOIN sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES" ON "EMAIL" = respondent_email
        WHERE form_id = %s AND create_time < %s ORDER BY "EMAIL", create_time DESC
    ) latest WHERE coming = %s ORDER BY email COLLATE "C"
"""
LEAVE = """UPDATE sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
           SET "STATUS" = 'terminated', "TERMINATION_DATE" = %s WHERE "EMAIL" = %s"""
CONTACTS = ["olga", "timur", "nina", "gleb", "zoya"]


def prepare(scene):
    random, (yes, no) = scene.random, scene.text(("Yes", "No"), ("Да", "Нет"))
    [question] = scene.query("SELECT config FROM gform.questions WHERE id = 'cr-meal'")
    usual, *special = lunches = [option["value"] for option in question["config"]["options"]]

    # The sheet is as it was when it was last brought up to date.
    listed = scene.query(LISTED, [FORM, scene.today - timedelta(random.randint(12, 18)), yes])
    quitter, changer, forgetter, leaver, *rest = random.sample(listed, 7)
    notes = dict(
        zip((g["email"] for g in [changer, *rest[1:], quitter]), scene.text(*NOTES), strict=True)
    )
    rows = [["Email", "Name", "Department", "Lunch", "Note"]] + [
        [g["email"], g["name"], g["team"], g["lunch"] or usual, notes.get(g["email"], "")]
        for g in random.sample(listed, len(listed))
    ]
    scene.add_spreadsheet("Spring conference", {"Guests": rows})

    # Since then one has left the company, and others have responded again. The last one said no
    # and then yes. A skipped lunch does not fall back on an earlier response.
    scene.query(LEAVE, [scene.today - timedelta(4), leaver["email"]])
    other = random.choice([lunch for lunch in special if lunch != changer["lunch"]])
    later = [
        (forgetter, forgetter["email"], {"cr-coming": yes, "cr-meal": random.choice(special)}),
        (rest[0], rest[0]["email"], {"cr-coming": no}),
        (quitter, quitter["email"], {"cr-coming": no}),
        (changer, changer["email"].capitalize(), {"cr-coming": yes, "cr-meal": other}),
        (forgetter, forgetter["email"], {"cr-coming": yes}),
        (rest[0], rest[0]["email"], {"cr-coming": yes, "cr-meal": random.choice(lunches)}),
    ]
    for number, (guest, address, answers) in enumerate(later):
        sent = scene.now - timedelta(hours=69 - 12 * number, minutes=random.randrange(60))
        response = {"respondent_email": address, "answers": {"cr-name": guest["name"]} | answers}
        times = {"create_time": sent, "last_submitted_time": sent}
        scene.insert("gform.responses", [{"form_id": FORM} | response | times])

    contact = f"{CONTACTS[scene.variant % len(CONTACTS)]}@skatert.example"
    body = scene.text(*LETTER)
    subject = scene.text("Lunch on 16 April", "Обед 16 апреля")
    scene.add_mail("orders@skatert.example", subject, body.format(contact))
    [form] = scene.query("SELECT title FROM gform.forms WHERE id = %s", [FORM])
    scene.values.update(form=form["title"], usual=usual, lunches=lunches, contact=contact, yes=yes)
