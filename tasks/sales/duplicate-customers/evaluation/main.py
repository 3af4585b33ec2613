from pytest_cowork import Document, Rows

GROUPS = """
    SELECT array_agg(id ORDER BY "SIGNUP_DATE") AS ids, sum("LIFETIME_VALUE") AS "LIFETIME_VALUE",
           (array_agg("CONTACT_NAME" ORDER BY "SIGNUP_DATE" DESC))[1] AS "CONTACT_NAME",
           (array_agg("CONTACT_EMAIL" ORDER BY "SIGNUP_DATE" DESC))[1] AS "CONTACT_EMAIL"
    FROM unnest(%s::text[], %s::text[]) AS register (id, tax)
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" ON "CUSTOMER_ID" = id
    WHERE tax IS NOT NULL GROUP BY tax HAVING count(*) > 1 ORDER BY 1
"""
TABLES = {
    "ORDER_ID": "SALES_DW__PUBLIC__ORDERS",
    "INVOICE_ID": "SALES_DW__PUBLIC__INVOICES",
    "TICKET_ID": "SUPPORT_CENTER__PUBLIC__TICKETS",
}


def expect(scene):
    taxes, kept, log = scene.values["taxes"], [], []
    moved = {key: [] for key in TABLES}
    for group in scene.query(GROUPS, [[*taxes], [*taxes.values()]]):
        first, *others = group.pop("ids")
        kept.append({"CUSTOMER_ID": first, **group})
        for other in others:
            found = {key: _referring(scene, key, other) for key in TABLES}
            for key, rows in found.items():
                moved[key] += [row | {"CUSTOMER_ID": first} for row in rows]
            counts = {"Orders": len(found["ORDER_ID"]), "Tickets": len(found["TICKET_ID"])}
            log.append({"Deleted ID": other, "Kept ID": first, **counts})
    deleted = [{"CUSTOMER_ID": row["Deleted ID"]} for row in log]
    return [
        Rows("sf_data.SALES_DW__PUBLIC__CUSTOMERS", updated=kept, deleted=deleted),
        *(Rows(f"sf_data.{TABLES[key]}", updated=rows) for key, rows in moved.items()),
        Document("Merges.docx", table=log, key="Deleted ID"),
    ]


def _referring(scene, key, customer):
    query = f'SELECT "{key}" FROM sf_data."{TABLES[key]}" WHERE "CUSTOMER_ID" = %s ORDER BY 1'
    return scene.query(query, [customer])
