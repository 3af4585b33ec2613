EN = {
    "rules": [
        "A claim is accepted for 14 calendar days after the day of delivery.",
        "A waybill can have only one claim.",
        "A claim may not exceed the shipment's declared value.",
        "A claim is filed once you get its number. It appears in this table the next day.",
    ],
    "columns": ["Waybill", "Your order", "Delivered", "Declared value, RUB", "Claim"],
    "waybill": "Waybill", "amount": "Amount, RUB", "report": "Report", "send": "File the claim",
}  # fmt: skip
RU = {
    "rules": [
        "Претензия принимается в течение 14 календарных дней после дня доставки.",
        "По одной накладной можно подать только одну претензию.",
        "Сумма претензии не может превышать объявленную ценность отправления.",
        "Если вы получили номер, претензия принята. В таблице она появится на следующий день.",
    ],
    "columns": ["Накладная", "Ваш заказ", "Доставлено", "Объявленная ценность, руб.", "Претензия"],
    "waybill": "Накладная", "amount": "Сумма, руб.", "report": "Акт", "send": "Подать претензию",
}  # fmt: skip
REPORT = (
    "Inspection report\nOrder: {}\nUnits delivered: {}\nUnits damaged: {}\n",
    "Акт осмотра\nЗаказ: {}\nДоставлено, шт.: {}\nПовреждено, шт.: {}\n",
)
FILED = ("Claim {{number}} has been filed.", "Претензия {{number}} принята.")
