ROOM = ("Classroom {}", "Учебный класс {}")
# Classes besides the spreadsheet course's own: the title, the day of March, the minutes, the room.
CLASSES = {
    "WRITING-2026-01": (("Class: Letter clinic", "Занятие: Разбор писем"), 16, 60, 204),
    "PROJECTS-2026-01": (("Class: Project defence", "Занятие: Защита проектов"), 17, 120, 204),
    "FIRE-2026": (("Class: Extinguishers", "Занятие: Огнетушители"), 20, 45, 204),
    "FIRST_AID-2026": (("Class: Bandaging", "Занятие: Наложение повязок"), 19, 90, 206),
    "ROAD-2026": (("Class: Spring roads", "Занятие: Весенние дороги"), 13, 60, 204),
}
SUBJECT = ("Free rooms for 23-27 March", "Свободные классы на 23–27 марта")
BODY = (
    "Hello,\n\nOne change to my list. This slot has gone to the auditors: {gone}.\n"
    "Instead I can offer another, of up to two hours as well: {new}, {seats} seats.\n\n{name}",
    "Добрый день!\n\nВ моём списке одно изменение. Это окно заняли аудиторы: {gone}.\n"
    "Взамен могу дать другое, тоже на два часа: {new}, мест: {seats}.\n\n{name}",
)
