TITLE = ("Sale prices in the online shop", "Цены распродаж в интернет-магазине")
DRAFT = ("{} (proposal)", "{} (проект)")
IN_FORCE = ("In force from 2026-03-04.", "Действует с 2026-03-04.")
PROPOSED = ("For discussion. This has not been approved.", "Для обсуждения. Не утверждено.")
POLICY = (
    """{status}

- A sale price is the regular price less the discount that marketing asks for, rounded down to a \
whole rouble.
- It may not be below the floor. The floor is the unit cost, plus a margin of {margin}% of that \
cost, plus 22% VAT on the result, rounded up to a whole rouble. A lower price is raised to it.
- For the category "Paper" the margin is only {paper}%.
- If the price then is less than 5% below the regular price, the product does not go on sale.""",
    """{status}

- Цена распродажи равна обычной цене за вычетом скидки, которую запросил маркетинг, и округляется \
вниз до целого рубля.
- Она не может быть ниже минимальной. Минимальная цена — это себестоимость единицы плюс наценка \
{margin}% от себестоимости, а сверху НДС 22%, с округлением вверх до целого рубля. Более низкая \
цена поднимается до минимальной.
- Для категории «Бумага» наценка составляет всего {paper}%.
- Если после этого цена ниже обычной менее чем на 5%, товар на распродажу не выставляется.""",
)
SUBJECT = ("Second wave", "Вторая волна")
COVER = (
    "Vera,\n\nHere are the products for the second wave, with the discounts that we want.",
    "Вера, добрый день!\n\nВо вложении товары второй волны и скидки, которые мы хотим на них дать.",
)
CORRECTION = (
    "Vera,\n\nThree changes to my list. {deepened} should get {more}% off instead. {dropped} is "
    "out of the sale and must sell at its regular price. And please add {added}, at {off}% off.",
    "Вера, в моём списке три изменения. На {deepened} скидка будет {more}%. {dropped} из "
    "распродажи убираем, он должен продаваться по обычной цене. И добавьте, пожалуйста, {added} "
    "со скидкой {off}%.",
)
