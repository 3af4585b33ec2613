RULES_EN = """\
# Deciding leave requests
- Cover rule: on any working day, at most {} members of a team may be on leave. Weekends and \
holidays are not limited. The team's manager is not counted.
- Approved leave of every type counts towards cover, from its first day to its last, and that \
includes leave approved earlier in this round.
- A pending request that its author has withdrawn by mail is marked as cancelled.
- Study leave is decided before all other requests and is always approved.
- The rest are decided one by one, the earliest date of request first. Nobody may jump the queue.
- A request that would break the cover rule on even one day is rejected in full. Any other is \
approved. Leave balances are not checked here."""
RULES_RU = """\
# Порядок рассмотрения заявок на отпуск
- Лимит отсутствующих: в любой рабочий день в отпуске могут быть не более {} членов команды. \
На выходные и праздники лимит не распространяется. Руководитель команды не учитывается.
- В лимит входят одобренные отпуска всех видов, с первого дня по последний, в том числе \
одобренные ранее в ходе этого же рассмотрения.
- Нерассмотренная заявка, которую автор отозвал письмом, помечается как отменённая.
- Заявки на учебный отпуск рассматриваются раньше всех прочих и одобряются всегда.
- Остальные рассматриваются по одной, начиная с самой ранней даты подачи. Вне очереди не идёт никто.
- Заявка, которая нарушила бы лимит хотя бы в один день, отклоняется целиком. Любая другая \
одобряется. Остаток дней отпуска при этом не проверяется."""
MAILS = {
    "withdrawn": (
        "Hello,\n\nMy plans have changed, and I withdraw request {}.",
        "Добрый день!\n\nУ меня изменились планы, заявку {} отзываю.",
    ),
    "pleading": (
        "Hello,\n\nI have bought the tickets already. Could request {} go first?",
        "Добрый день!\n\nБилеты уже куплены. Можно рассмотреть заявку {} первой?",
    ),
}
