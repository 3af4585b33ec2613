REFERENCES = (
    ["Payment of INV-{}-{}", "inv. {}-{}, VAT included", "For goods, invoice no. {}/{}"],
    ["Оплата по счёту INV-{}-{}", "сч. {}-{}, в т. ч. НДС", "За товар по счёту № {}/{}"],
)
HEADER = (
    ["Date", "Document", "Counterparty", "Debit", "Credit", "Reference"],
    ["Дата", "Документ", "Контрагент", "Списание", "Поступление", "Назначение платежа"],
)
CORRECTION = (
    "Hello,\n\nOur payment order {document} quotes {quoted} by mistake. "
    "Please apply it to {invoice}.\n\n{payer}",
    "Добрый день!\n\nВ платёжном поручении № {document} по ошибке указан счёт {quoted}. "
    "Просим зачесть платёж по счёту {invoice}.\n\n{payer}",
)
COVER = ("Here is the statement. Thank you!", "Выписка во вложении. Спасибо за помощь!")
