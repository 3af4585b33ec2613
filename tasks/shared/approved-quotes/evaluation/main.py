from pytest_cowork import Mail

WITHDRAWN = """
    SELECT FROM email.messages
    WHERE strpos(from_addr, %(Approved by)s) > 0 AND subject || body_text ~ %(Number)s
"""


def expect(scene):
    subject, total = scene.text(("Quotation", "Total"), ("Предложение", "Итого"))
    return [
        Mail(to=q["Contact"], subject=f"{subject} {q['Number']}", states={total: q["Total"]})
        for q in scene.values["quotes"]
        if q["Status"] == "approved" and not scene.query(WITHDRAWN, q)
    ]
