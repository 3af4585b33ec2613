GRANTED = (
    "The Sales Director gave a standing approval: up to {}%, on orders from {} to {} inclusive.",
    "Постоянное согласование директора по продажам: до {}% по заказам с {} по {} включительно.",
)
CUT_SHORT = (
    "The Sales Director later cut that approval short: its last day is {}.",
    "Позже директор по продажам сократил срок согласования: последний день действия — {}.",
)
REFUSED = (
    "The account manager asked for a standing approval of {} percent. It was refused.",
    "Менеджер просил постоянное согласование на скидку в {} процентов. Ему отказали.",
)
INDEX = (
    "New audits get a page below this one.\n\n{}\nOrders is how many lacked approval, and Excess "
    "is their total in roubles.\n\n## Follow-up\n\nManagers have 10 working days to explain.\n",
    "Новые проверки — на вложенных страницах.\n\n{}\nOrders — число заказов без согласования, "
    "Excess — общее превышение в рублях.\n\n## Что дальше\n\nОтвет ждём 10 рабочих дней.\n",
)
