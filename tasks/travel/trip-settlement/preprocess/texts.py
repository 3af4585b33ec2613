KINDS = {
    "hotel": ("Hotel, nights: {}", "Гостиница, ночей: {}"),
    "taxi": ("Taxi in town", "Такси по городу"),
    "airport": ("taxi to the airport", "такси в аэропорт"),
    "meal": ("My own dinner", "Личный ужин"),
}
TITLE = ("Expenses: please fill in when you are back", "Расходы: заполните после возвращения")
LOST, SUBTOTAL, ROUBLES = ("lost", "потерян"), ("Subtotal", "Итого"), ("RUB", "руб.")
SUBJECT = ("Trip {trip}: coming back later", "Командировка {trip}: вернусь позже")
CHANGE = (
    "Vera,\n\nToday's flight home is cancelled, and I have heard so only at the airport. I am "
    "staying another night. The agency has put me on train {train} to Moscow, which I board "
    "here on {day}.\n\n{name}",
    "Вера, здравствуйте!\n\nСегодняшний рейс домой отменили, выяснилось это уже в аэропорту. "
    "Остаюсь ещё на ночь. Агентство оформило мне билет на поезд {train} до Москвы, выезжаю "
    "отсюда {day}.\n\n{name}",
)
