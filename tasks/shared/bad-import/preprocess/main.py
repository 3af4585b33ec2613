CONTACTS = """
    SELECT "CONTACT_EMAIL" AS "Email", "CUSTOMER_ID" AS "Customer ID"
    FROM sf_data."SALES_DW__PUBLIC__CUSTOMERS" ORDER BY 2
"""


def prepare(scene):
    new, *contacts = scene.random.sample(scene.query(CONTACTS), 19)
    subscribers, imported = contacts[:12], contacts[12:]
    scene.write("import.csv", scene.csv(imported))
    book = scene.add_spreadsheet("Newsletter", {"List": contacts, "Backup": subscribers})
    marketer = scene.random.choice(scene.staff(department=("Marketing", "Маркетинг")))
    scene.values.update(book=book, subscribers=subscribers, new=new, marketer=marketer)
