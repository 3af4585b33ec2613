RULES_EN = """\
# Merging tickets
- Only open tickets are merged: those in any status but resolved. Ignore the others altogether.
- Open tickets of one issue type about one order form a group. A ticket without an order is in no \
group. The earliest ticket of a group is the original.
- Another ticket of the group is a duplicate if it was created no more than {hours} hours after \
the original. One that came later is a new matter, and stays as it is.
- To merge, delete the duplicates. If any had a higher priority than the original, the original \
gets the highest of them, with that priority's first-response target in SLA_HOURS.
- A ticket whose EVENT is escalated is with the engineers. If an original or any of its duplicates \
is such a ticket, change nothing in that group: only the Head of Customer Support may merge it."""
RULES_RU = """\
# Объединение обращений
- Объединяются только открытые обращения, то есть в любом статусе, кроме resolved. Остальные не \
учитываются вовсе.
- Открытые обращения одного типа по одному заказу образуют группу. Обращения без заказа в группы \
не входят. Самое раннее обращение группы считается исходным.
- Другое обращение группы — дубль, если оно создано не позднее чем через {hours} ч после \
исходного. Созданное позже — это новый вопрос, его не трогают.
- При объединении дубли удаляются. Если у какого-то из них приоритет выше, чем у исходного, \
исходное получает наивысший из этих приоритетов, а в SLA_HOURS записывается норматив первого \
ответа для него.
- Обращение, у которого в EVENT стоит escalated, находится у инженеров. Если это исходное \
обращение или любой из его дублей, в группе ничего не меняют: объединить её может только \
руководитель службы поддержки."""
