SUBJECT = ("Office move: decision", "Переезд офиса: решение")
BODY = (
    "Hello,\n\nThis was decision {number}.\nMovers, approved: {0}\nCabling, approved: {1}\n"
    "New signs, refused: {2}\n\n{name}",
    "Добрый день!\n\nНомер решения — {number}.\nГрузчики, одобрено: {0}\n"
    "Прокладка сети, одобрено: {1}\nНовые вывески, отклонено: {2}\n\n{name}",
)
MINUTES = (
    ["Operations committee", "The stock count was accepted", "The office move was put to a vote"],
    ["Операционный комитет", "Итоги инвентаризации приняты", "Голосовали по переезду офиса"],
)
FORM = """<title>Rooms</title><form method=post action=/book>
<input type=hidden name=room value=Onega>
<label>{} <input name=purpose autofocus></label> <button>{}</button></form>"""
FORM_WORDS = (("Book a room for", "Book"), ("Забронировать переговорную для", "Забронировать"))
