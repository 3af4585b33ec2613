STATEMENT = (
    (
        "# Account statement, 2 to 9 March 2026",
        "Opening balance: {:.2f}",
        "Closing balance: {:.2f}",
    ),
    (
        "# Выписка по счёту со 2 по 9 марта 2026 года",
        "Входящий остаток: {:.2f}",
        "Исходящий остаток: {:.2f}",
    ),
)
COLUMNS = (["Date", "Paid to", "For bill", "Debit"], ["Дата", "Получатель", "По счёту", "Списано"])
RESERVE = (
    (
        "Reserve for Tuesday's payment run",
        "Vera, taxes go out later in the week, so at least {} roubles must stay in the account "
        "after the run.\n\n{name}\n{role}",
    ),
    (
        "Резерв на платёжный день",
        "Вера, на неделе уходят налоги, поэтому после платежей во вторник на счёте должно "
        "остаться не меньше {} рублей.\n\n{name}\n{role}",
    ),
)
