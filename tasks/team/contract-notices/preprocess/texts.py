TITLE = ("Keeping the register of supplier contracts", "Договоры с поставщиками: правила реестра")
RULES_EN = """\
An amendment counts only if both parties have signed it. It then wins over the register, and \
Ends, Notice days and Renews itself are corrected to match it.
Where two such amendments set the same term, the one with the later date wins. Terms that an \
amendment does not mention stay as they were.
Only an active contract that renews itself needs notice. Any other simply runs out.
The deadline for notice is Ends less Notice days, in calendar days. If that is a Saturday or a \
Sunday, the deadline is the Friday before."""
RULES_RU = """\
Допсоглашение действует, только если его подписали обе стороны. Тогда оно важнее реестра, и поля \
Ends, Notice days и Renews itself приводят в соответствие с ним.
Если одно условие задано в двух таких соглашениях, действует более позднее по дате. Условия, о \
которых в соглашении не сказано, остаются прежними.
Уведомление нужно только по действующему договору, который продлевается автоматически. Остальные \
просто истекают.
Срок уведомления — дата Ends минус Notice days календарных дней. Если он выпадает на субботу или \
воскресенье, то переносится на предыдущую пятницу."""
OPENING = (
    "# Amendment to contract {number}\nDated {day:%d.%m.%Y}\n"
    "Ladoga Office and {supplier} agree to the following.",
    "# Допсоглашение к договору {number}\nДата: {day:%d.%m.%Y}\n"
    "«Ладога Офис» и {supplier} договорились о следующем.",
)
CLAUSES = {
    "Ends": ("- The contract runs until {:%d.%m.%Y}.", "- Договор действует по {:%d.%m.%Y}."),
    "Notice days": (
        "- Notice of non-renewal is due {} days before the contract ends.",
        "- Об отказе от продления уведомляют за {} дней до окончания договора.",
    ),
}
RENEWAL = {
    True: (
        "- Unless notice is given, the contract renews itself for a year.",
        "- Если стороны не заявят об отказе, договор автоматически продлевается на год.",
    ),
    False: (
        "- The clause on automatic renewal is struck out.",
        "- Пункт об автоматическом продлении из договора исключается.",
    ),
}
PARTIES = (["For the buyer", "For the supplier"], ["От покупателя", "От поставщика"])
SIGNED = ("Signed electronically", "Подписано электронной подписью")
UNSIGNED = ("Awaiting signature", "Ожидает подписания")
REMINDER = ("Notice deadline: {number}", "Срок уведомления: {number}")
