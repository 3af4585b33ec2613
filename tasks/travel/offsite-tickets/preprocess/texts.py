RULES_EN = """\
# Travel to meetings
- Whoever works in the city of the meeting needs no ticket.
- The class depends on the grade, and no other class may be booked. Grades 1 to 3: open berth \
(code open_berth). Grades 4 and 5: compartment (code compartment). Grade 6 and above: two-berth \
sleeper (code sleeper).
- Only direct trains are booked, from any station of the city.
- The train must arrive at least {} hours, and at most 36 hours, before the meeting starts.
- Of such trains with a place left in the right class, book the one that arrives last.
- If there is no such train, the employee flies."""
RULES_RU = """\
# Поездки на встречи
- Тем, кто работает в городе встречи, билет не нужен.
- Класс зависит от грейда, другой класс бронировать нельзя. Грейды с 1-го по 3-й: плацкарт \
(код open_berth). Грейды 4 и 5: купе (код compartment). Грейд 6 и выше: СВ (код sleeper).
- Бронируются только прямые поезда, с любого вокзала города.
- Поезд должен прибыть не позднее чем за {} часа и не ранее чем за 36 часов до начала встречи.
- Из таких поездов, где есть место нужного класса, выбирается тот, который прибывает позже всех.
- Если такого поезда нет, сотрудник летит самолётом."""
