COLUMNS = (
    ["Product", "Condition", "Availability", "Price, RUB"],
    ["Товар", "Состояние", "Наличие", "Цена, руб."],
)
NEXT = ("Next page", "Следующая страница")
CONDITION = ({True: "new", False: "refurbished"}, {True: "новый", False: "восстановленный"})
STOCK = ({True: "in stock", False: "sold out"}, {True: "в наличии", False: "распродан"})
