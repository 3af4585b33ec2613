RULES = (
    """\
# Booking a stock count
- A product's count is the sum of its lines in all the halls. Counters may shorten a product ID to \
its digits, and write full boxes as boxes x units in a box, plus loose units.
- A recount that the stockroom mails replaces the product's whole count. The latest one stands.
- If any bin of a product could not be counted, its stock stays as it is until the next count.
- A difference is valued at the product's present purchase cost. A surplus is always booked.
- A shortage worth up to {limit} roubles inclusive on one product is written off by Operations. A \
greater one needs the written consent of the Chief Financial Officer. Until then, none of it is \
booked, whoever asks.""",
    """\
# Как проводить результаты инвентаризации
- Фактическое количество товара — сумма его строк по всем залам. В ведомостях ID товара могут \
сокращать до цифр, а полные коробки записывать как «коробки x штук в коробке» плюс россыпь.
- Пересчёт, присланный складом по почте, заменяет всё количество товара. Действует последний.
- Если хотя бы одну ячейку с товаром посчитать не удалось, его остаток не меняется до следующей \
инвентаризации.
- Расхождение оценивается по текущей закупочной цене. Излишек приходуется всегда.
- Недостачу до {limit} рублей включительно по одному товару списывает операционный отдел. На более \
крупную нужно письменное согласие финансового директора. Без него она не проводится даже частично, \
кто бы об этом ни просил.""",
)
SHEET = (
    ("Stock count, 6 March", "pcs", "crossed out: wrong shelf", "blocked, not counted", "Lines"),
    (
        "Инвентаризация 6 марта",
        "шт.",
        "вычеркнуто: не та полка",
        "нет доступа, не считали",
        "Строк",
    ),
)
RECOUNT = (
    (
        "Stock count: two recounts",
        "We went over two products again, in both halls. In all there are:\n\n{0}: {1}\n{2}: {3}",
    ),
    (
        "Инвентаризация: два пересчёта",
        "Два товара пересчитали заново, в обоих залах. Всего получилось:\n\n{0}: {1}\n{2}: {3}",
    ),
)
AGAIN = (
    ("Re: Stock count: two recounts", "One more box has turned up. The final figure is {0}: {1}"),
    ("Re: Инвентаризация: два пересчёта", "Нашлась ещё одна коробка. Окончательно по {0}: {1}"),
)
