# Each video's age in days, its title, its description and its lines.
LESSON = (
    70,
    ("Reorder levels from your own order history", "Точка заказа по истории ваших продаж"),
    ("The full method, step by step.", "Вся методика по шагам."),
    (
        """Take a product's orders by the day they were placed, over the {first} calendar days \
that end yesterday.
Leave out cancelled orders. All the others count, shipped or not, and returns are not deducted.
One big buyer can distort everything, so also drop the one order with the most units. If several \
tie, drop only one.
Add up the units that remain, and divide by the number of days in the period. That is your daily \
average.
Multiply it by the days of cover: the supplier's lead time, plus {safety} days for safety.
Round only at the very end, and always up, to a whole unit. That is the reorder level.""",
        """Возьмите заказы на товар по дате оформления за {first} календарных дней, по вчерашний \
включительно.
Отменённые заказы отбросьте. Остальные считаются, отгружены они или нет; возвраты не вычитаем.
Один крупный покупатель всё искажает, поэтому уберите и заказ с самым большим количеством. Если \
таких несколько, то только один.
Сложите оставшиеся единицы и разделите на число дней в периоде. Это средние дневные продажи.
Умножьте их на дни покрытия: срок поставки плюс {safety} дня про запас.
Округляйте только в самом конце и всегда вверх, до целой единицы. Это и есть точка заказа.""",
    ),
)
ANSWERS = (
    33,
    ("Answering your comments", "Отвечаю на ваши комментарии"),
    (
        "On shelf labels, and second thoughts on reorder levels.",
        "О ярлыках на полках и ещё раз о точке заказа.",
    ),
    (
        """First, shelf labels: yes, print the item number larger than the name.
Now, my video on reorder levels from order history. You were right about slow sellers.
Count a product's orders in those {first} days: without cancelled ones, but with the largest.
If there are fewer than {least}, use {window} calendar days for that product, ending yesterday.
One viewer would drop the two largest orders. I disagree: drop one, and do all the rest as \
before.""",
        """Сначала о ярлыках на полках: да, артикул печатайте крупнее названия.
Теперь о моём ролике про точку заказа по истории продаж. Насчёт неходовых товаров вы правы.
Посчитайте заказы на товар за те же {first} дней: без отменённых, но вместе с крупнейшим.
Если их меньше {least}, берите для этого товара {window} календарных дней, тоже по вчерашний.
Один зритель предлагает убирать два крупнейших заказа. Не соглашусь: убирайте один, и всё \
остальное как раньше.""",
    ),
)
COUNTING = (
    12,
    ("Counting stock without closing", "Инвентаризация без остановки склада"),
    ("A little every day.", "Понемногу каждый день."),
    (
        "Count one aisle each morning, before picking starts.\nAim to get round them all in 90 \
days.",
        "Каждое утро до начала сборки пересчитывайте один ряд.\nСтарайтесь обойти весь склад за \
90 дней.",
    ),
)
