SUBJECT = ("Call-outs", "Выезды инженеров")
LETTER = (
    "Vera,\n\nThe regions are short of hands, so these engineers set out on {day}:\n\n{lines}\n\n"
    "Could you find them trains?\n\n{name}",
    "Вера, здравствуйте!\n\nВ регионах не хватает рук, поэтому {day} выезжают:\n\n{lines}\n\n"
    "Подберёте им поезда?\n\n{name}",
)
LINE = (
    "- {name} (employee {id}) to customer {customer}, free from {hour:02}:00",
    "- {name} (табельный номер {id}) к клиенту {customer}, может выехать с {hour:02}:00",
)
