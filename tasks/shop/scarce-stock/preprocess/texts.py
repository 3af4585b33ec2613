SUBJECT = ("Delivery {}", "Поставка {}")
COLUMNS = (["SKU", "Product", "Ordered", "Shipped"], ["Артикул", "Товар", "Заказано", "Отгружено"])
COVER = (
    "Hello,\n\nWe could ship only part of your order. The delivery note is attached.",
    "Добрый день!\n\nНам удалось отгрузить только часть заказа. Накладная во вложении.",
)
CORRECTION = (
    "Vera,\n\nWe have unpacked it. Of {sku}, {broken} units are crushed and cannot be sold. "
    "Everything else is as in the delivery note.\n\n{name}",
    "Вера, мы распаковали поставку. По артикулу {sku} помято {broken} шт., продавать их нельзя. "
    "Всё остальное совпадает с накладной.\n\n{name}",
)
