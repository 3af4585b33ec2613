TITLE = ("Company mobile phones", "Корпоративная мобильная связь")
RULES = (
    """\
This is about numbers that the company pays for. Claims for one's own phone follow the expense \
policy.

- Each charge or credit belongs to whoever held the number on its date, by the list of SIM cards. \
The first and last days in that list are both included. Nothing is spread over the month.
- Nobody holds a number after their last day at work, whatever the list says.
- The holder's department bears the cost. Where the list and the staff records disagree on the \
department, the staff records win.
- IT bears everything, without exception, that is dated on a day when the number had no holder.

## Exception

Paid content (the service `content`) dated {since} or later is repaid by the holder, and is not \
charged to the department. Earlier content is a cost like any other.
""",
    """\
Речь о номерах, которые оплачивает компания. На личные телефоны распространяется положение о \
возмещении расходов.

- Каждое начисление или возврат относится к тому, за кем номер числился в этот день по списку \
SIM-карт. Первый и последний дни в списке включаются. По дням месяца ничего не распределяется.
- После последнего рабочего дня номер за сотрудником не числится, что бы ни стояло в списке.
- Расходы несёт подразделение держателя. Если подразделение в списке и в кадровых данных разное, \
верны кадровые данные.
- Всё без исключения, что приходится на дни, когда у номера не было держателя, относится на ИТ.

## Исключение

Платный контент (услуга `content`) начиная с {since} держатель возмещает сам, на подразделение он \
не относится. Более ранний контент — такой же расход, как остальные.
""",
)
MAIL = (
    (
        "Your mobile bill for February",
        "Dear customer,\n\nYour bill for February 2026 is {total} roubles. The itemised export is "
        "attached, in the Windows-1251 encoding. Each charge has its own record number.\n\nVolna",
    ),
    (
        "Счёт за мобильную связь за февраль",
        "Уважаемый клиент!\n\nСумма счёта за февраль 2026 года: {total} руб. Детализация во "
        "вложении, кодировка Windows-1251. У каждого начисления свой номер записи.\n\nВолна",
    ),
)
EXPORT = (
    ("Itemised bill, February 2026", "Record;Date;Number;Service;Amount", "Subtotal"),
    ("Детализация за февраль 2026 года", "Запись;Дата;Номер;Услуга;Сумма", "Итого по номеру"),
)
