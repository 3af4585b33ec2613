COLUMNS = (
    ["Deal", "Order", "Date", "Ticker", "Side", "Shares", "Price"],
    ["Сделка", "Поручение", "Дата", "Тикер", "Операция", "Акций", "Цена"],
)
HEADING = ("# Kolvan Broker: confirmation of deals", "# «Колвань Брокер»: подтверждение сделок")
DAILY = (
    ("Deals of {day}", "Hello,\n\nYour confirmation is attached.\n\nKolvan Broker, back office"),
    ("Сделки за {day}", "Добрый день!\n\nПодтверждение во вложении.\n\n«Колвань Брокер», бэк-офис"),
)
REBOOKED = (
    (
        "A notice from the back office",
        "Hello,\n\nWe have cancelled the deals {void}, which were entered wrongly, and booked the "
        "attached ones in their place. All the others stand.\n\nKolvan Broker, back office",
    ),
    (
        "Уведомление бэк-офиса",
        "Добрый день!\n\nСделки {void} были оформлены с ошибками, и мы их аннулировали. Взамен "
        "проведены сделки из вложения. Остальные остаются в силе.\n\n«Колвань Брокер», бэк-офис",
    ),
)
BLOTTER_TITLE = ("Dealer's blotter, March", "Журнал дилера, март")
DAY_TOTAL = ("orders for the day: {}", "поручений за день: {}")
REMARKS = {
    "in lots": ("quantity in lots of 10 shares", "количество в лотах по 10 акций"),
    "withdrawn": ("withdrawn before it was executed", "снято до исполнения"),
}
