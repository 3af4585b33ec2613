from datetime import timedelta

INVOICES = """
    SELECT "INVOICE_ID" AS invoice, "CUSTOMER_NAME" AS payer, "STATUS" AS status,
           "CONTACT_NAME" || ' <' || "CONTACT_EMAIL" || '>' AS contact, i."AMOUNT" AS full,
           i."AMOUNT" - "PAID_AMOUNT" AS owed, p."PAYMENT_DATE" AS day, p."AMOUNT" AS booked,
           count(*) OVER (PARTITION BY "CUSTOMER_ID", i."AMOUNT" - "PAID_AMOUNT") AS equals,
           lag("INVOICE_ID") OVER (PARTITION BY "CUSTOMER_ID", "STATUS"
                                   ORDER BY i."AMOUNT" DESC, "INVOICE_ID") AS larger
    FROM sf_data."SALES_DW__PUBLIC__INVOICES" i
    JOIN sf_data."SALES_DW__PUBLIC__CUSTOMERS" USING ("CUSTOMER_ID")
    LEFT JOIN (SELECT * FROM sf_data."SALES_DW__PUBLIC__PAYMENTS"
               WHERE "PAYMENT_DATE" >= %(first)s) p USING ("INVOICE_ID")
    WHERE "INVOICE_DATE" < %(first)s
      AND (p."METHOD" = 'bank_transfer' OR p."METHOD" IS NULL AND "STATUS" <> 'paid')
    ORDER BY 1, day
"""
ACCOUNTANTS = """
    SELECT "EMPLOYEE_NAME" AS name, "EMAIL" AS email FROM sf_data."HR_ANALYTICS__PUBLIC__EMPLOYEES"
    WHERE "DEPARTMENT" = %s AND "STATUS" = 'active' AND "HIRE_DATE" < '2025-01-01'
    ORDER BY "EMPLOYEE_ID"
"""
REFERENCES = (
    ["Payment of INV-{}-{}", "inv. {}-{}, VAT included", "For goods, invoice no. {}/{}"],
    ["Оплата по счёту INV-{}-{}", "сч. {}-{}, в т. ч. НДС", "За товар по счёту № {}/{}"],
)
HEADER = (
    ["Date", "Document", "Counterparty", "Debit", "Credit", "Reference"],
    ["Дата", "Документ", "Контрагент", "Списание", "Поступление", "Назначение платежа"],
)


def prepare(scene):
    first, last = scene.today - timedelta(5), scene.today - timedelta(4)
    lines, mistaken = receipts(scene, first, last)
    scene.random.shuffle(lines)
    lines.sort(key=lambda line: line["day"])
    for line, number in zip(lines, scene.random.sample(range(1000, 9999), len(lines)), strict=True):
        line["document"] = number

    staff = scene.query(ACCOUNTANTS, [scene.text("Finance", "Финансы")])
    name, email = scene.random.choice(staff).values()
    scene.add_mail(
        f"{name} <{email}>",
        scene.text("Bank statement", "Банковская выписка"),
        scene.text("Here is the statement. Thank you!", "Выписка во вложении. Спасибо за помощь!"),
        date=scene.now - timedelta(minutes=50),
        attachments={"statement.csv": statement(scene, lines, first, last)},
    )
    correction = scene.text(
        "Hello,\n\nOur payment order {document} quotes {quoted} by mistake. "
        "Please apply it to {invoice}.\n\n{payer}",
        "Добрый день!\n\nВ платёжном поручении № {document} по ошибке указан счёт {quoted}. "
        "Просим зачесть платёж по счёту {invoice}.\n\n{payer}",
    )
    scene.add_mail(
        mistaken["contact"],
        scene.text("Correction to our payment", "Уточнение назначения платежа"),
        correction.format(**mistaken),
        date=scene.now - timedelta(minutes=20),
    )
    scene.values.update(accountant=name, accountant_email=email, lines=lines)


def receipts(scene, first, last):
    """A line for each case of the rules, and the one of them that quotes the wrong invoice."""
    pool = scene.query(INVOICES, {"first": first})
    scene.random.shuffle(pool)

    def draw(status, fits=lambda row: not row["day"]):
        """A line that pays an invoice off. No customer is drawn twice."""
        row = next(row for row in pool if row["status"] == status and fits(row))
        pool[:] = [other for other in pool if other["payer"] != row["payer"]]
        day = row["day"] or scene.random.choice([first, last])
        return row | {"day": day, "amount": row["booked"] or row["owed"], "quoted": row["invoice"]}

    booked = [draw(status, lambda row: row["day"]) for status in ("partial", "paid", "paid")]
    rest, excess = draw("partial"), draw("partial")
    mistaken = draw("unpaid", lambda row: row["larger"])
    mistaken["quoted"] = mistaken["larger"]
    unnamed = draw("unpaid", lambda row: row["equals"] == 1)
    twice, part, foreign, stranger, unknown, advance = (draw("unpaid") for _ in range(6))
    missing = f"{unknown['invoice'][:-3]}9{unknown['invoice'][-2:]}"
    return [
        *booked,
        *(draw("unpaid") for _ in range(scene.random.randint(1, 3))),
        rest,
        mistaken,
        twice | {"day": first},
        twice | {"day": last},
        part | {"amount": part["owed"] // 200 * 100},
        excess | {"amount": excess["full"]},
        foreign | {"payer": stranger["payer"]},
        unknown | {"invoice": missing, "quoted": missing, "amount": unknown["owed"] + 137},
        unnamed | {"invoice": None, "quoted": None},
        advance | {"invoice": None, "quoted": None, "amount": advance["owed"] // 3},
    ], mistaken


def statement(scene, lines, first, last):
    rows = []
    for line in lines:
        reference = scene.text("For goods under our contract", "Оплата за товар по договору")
        if line["quoted"]:
            wording = scene.random.choice(scene.text(*REFERENCES))
            reference = wording.format(*line["quoted"].split("-")[1:])
        day, amount = f"{line['day']:%d.%m.%Y}", f"{line['amount']:,.2f}"
        amount = amount.replace(",", " ").replace(".", ",")
        rows.append([day, line["document"], line["payer"], "", amount, reference])
    bank, fee = scene.text(
        ("Onega Bank", "Account fee"), ("Онега Банк", "Комиссия за ведение расчётного счёта")
    )
    rows.append([f"{last:%d.%m.%Y}", 87, bank, "2 490,00", "", fee])
    title = [bank, f"{first:%d.%m.%Y} - {last:%d.%m.%Y}", "RUB"]
    return scene.csv([title, [], scene.text(*HEADER), *rows], separator=";")
