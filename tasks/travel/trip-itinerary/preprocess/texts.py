VOUCHER = (
    """\
# Putevia travel voucher
Passenger: {passenger}
Train: {train}
From: {origin}
To: {target}
Boarding date: {day}
Coach: {coach}
Berth: {berth}
Price, RUB: {price}
Status: {status}
---""",
    """\
# Ваучер агентства «Путевия»
Пассажир: {passenger}
Поезд: {train}
Откуда: {origin}
Куда: {target}
Дата посадки: {day}
Вагон: {coach}
Место: {berth}
Стоимость, руб.: {price}
Статус: {status}
---""",
)
PAID, REFUNDED = ("paid", "оплачен"), ("refunded", "возвращён")
