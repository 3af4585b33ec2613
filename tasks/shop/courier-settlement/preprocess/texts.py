PROCEDURE = (
    """# Settling the courier's report
- The report decides whether a parcel was delivered and how much cash was collected. An order is \
one parcel: if it is listed more than once, only its last line counts.
- The shop decides how much was due, whatever the report or the label says: the order's total if \
its payment method is cash on delivery, and nothing if it was paid beforehand.
- A delivered order for which all that was due was collected becomes completed.
- A delivered order for which less was collected is a shortfall. It keeps its status, and goes to \
the credit controller. Nobody else writes to the courier or the buyer about it.
- An order that was not delivered keeps its status, and is no shortfall.
- The courier transfers all the cash that it collected, less a fee of {}% of that sum. The fee is \
rounded to the kopeck once, on the whole sum.""",
    """# Порядок сверки с курьерской службой
- Доставлена ли посылка и сколько наличных получено, определяется по отчёту. Один заказ — одна \
посылка: если он указан несколько раз, учитывается только последняя строка.
- Сколько следовало получить, определяется по магазину, что бы ни стояло в отчёте или на ярлыке: \
это сумма заказа, если он оплачивается при получении, и ноль, если он оплачен заранее.
- Доставленный заказ, по которому получено всё положенное, переводится в статус completed.
- Доставленный заказ, по которому получено меньше, — это недостача. Его статус не меняется, и он \
передаётся кредитному контролёру. Больше никто ни курьеру, ни покупателю об этом не пишет.
- Недоставленный заказ остаётся в прежнем статусе и недостачей не считается.
- Служба перечисляет нам все полученные наличные за вычетом вознаграждения в {}% от этой суммы. \
Вознаграждение округляется до копейки один раз, от всей суммы.""",
)
SUBJECT = ("Begunok: delivery report", "Begunok: отчёт о доставке")
COVER = ("Hello,\n\nOur report is attached.", "Добрый день!\n\nОтчёт во вложении.")
COLUMNS = (
    ["Your ref.", "Outcome", "On the label", "Cash taken"],
    ["Ваш номер", "Результат", "На ярлыке", "Принято наличными"],
)
DELIVERED = (
    ["delivered", "DELIVERED", "Delivered, signed"],
    ["вручено", "ВРУЧЕНО", "Вручено лично"],
)
MISSED = (["not delivered", "nobody at home"], ["не вручено", "никого нет дома"])
SUBTOTAL = ("For the day", "Итого за день")
