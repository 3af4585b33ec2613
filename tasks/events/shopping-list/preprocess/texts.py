# An ingredient as the cookbook names it, its pack in grams or millilitres, and the usual price.
GOODS = [
    (("Beef", "Говядина"), 2000, 1580),
    (("Pork", "Свинина"), 2000, 940),
    (("Lamb", "Баранина"), 1500, 1350),
    (("Turkey", "Индейка"), 2500, 1290),
    (("Potatoes", "Картофель"), 2500, 140),
    (("Carrots", "Морковь"), 1000, 60),
    (("Onions", "Лук репчатый"), 1000, 55),
    (("Beetroot", "Свёкла"), 1000, 50),
    (("Cabbage", "Капуста"), 3000, 150),
    (("Sauerkraut", "Капуста квашеная"), 900, 190),
    (("Pickled cucumbers", "Огурцы солёные"), 700, 180),
    (("Garlic", "Чеснок"), 250, 95),
    (("Prunes", "Чернослив"), 500, 320),
    (("Rice", "Рис"), 900, 130),
    (("Tomato paste", "Паста томатная"), 500, 170),
    (("Sour cream", "Сметана"), 400, 135),
    (("Sunflower oil", "Масло подсолнечное"), 900, 150),
    (("Cumin", "Зира"), 50, 90),
]
LIQUID = "Sunflower oil"
HEADER = (
    ["Article", "Product", "Pack", "RUB a pack"],
    ["Артикул", "Товар", "Упаковка", "Руб. за упаковку"],
)
TITLE = ("# Ambar Wholesale: price list", "# Оптовая база «Амбар»: прайс-лист")
ORDERS = ("Send orders to {}", "Заказы принимаем по адресу {}")
DISH = ("- {name}: {portions} servings", "- {name}, порций: {portions}")
