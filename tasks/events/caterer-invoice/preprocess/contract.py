CONTRACT = (
    """\
# Catering contract: Skatert Catering and Ladoga Office
- Skatert cooks by the customer's cookbook, and serves each guest one portion of each dish.
- A portion's price goes by the dish's tag in that cookbook: vegetarian, {vegetarian} roubles; \
meat, {meat} roubles; seafood, {seafood} roubles.
- The customer pays for the number of guests that it last mailed to Skatert no later than 3 \
calendar days before the day of the event. A reduction that is sent later does not count.
- One waiter is paid for every 15 of those guests or part of 15, at {waiter} roubles each.
- Table linen costs {linen} roubles for the event. Delivery and tableware are included in the \
price of the portions.
- The advance is deducted from the final invoice. Where an invoice differs from this contract, \
the contract prevails. It can be changed only by a paper that both parties have signed.
- Objections go to {address}""",
    """\
# Договор на кейтеринг: «Скатерть Кейтеринг» и «Ладога Офис»
- Исполнитель готовит по кулинарной книге заказчика и подаёт каждому гостю по порции каждого блюда.
- Цена порции зависит от метки блюда в этой книге: vegetarian — {vegetarian} руб.; meat — {meat} \
руб.; seafood — {seafood} руб.
- Оплачивается число гостей из последнего письма заказчика, отправленного не позднее чем за 3 \
календарных дня до дня мероприятия. Более позднее уменьшение не учитывается.
- На каждые полные или неполные 15 таких гостей оплачивается один официант, по {waiter} руб.
- Скатерти и салфетки стоят {linen} руб. за мероприятие. Доставка и посуда входят в цену порций.
- Аванс вычитается из окончательного счёта. Если счёт расходится с договором, действует договор. \
Изменить его можно только документом за подписью обеих сторон.
- Возражения направляются на {address}""",
)
HEADER = (
    ["No.", "Item", "Quantity", "Price", "Amount"],
    ["№", "Наименование", "Количество", "Цена", "Сумма"],
)
SERVICES = {
    "waiter": ("Waiters", "Официанты"),
    "linen": ("Table linen", "Скатерти и салфетки"),
    "delivery": ("Delivery", "Доставка"),
}
TITLE = ("# Skatert Catering: invoice", "# «Скатерть Кейтеринг»: счёт")
EVENT = ("Lunch on {}. Amounts are in roubles.", "Обед {}. Суммы указаны в рублях.")
FOOT = (
    "Total: {}\nAdvance received: {}\nLeft to pay: {}",
    "Всего: {}\nПолучен аванс: {}\nК оплате: {}",
)
