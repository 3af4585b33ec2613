SUBJECT = ("Call-outs", "Выезды инженеров")
LETTER = (
    "Vera,\n\nEach job needs a particular specialist, so these engineers set out on {day}:\n\n"
    "{lines}\n\nCould you find them trains?\n\n{name}",
    "Вера, здравствуйте!\n\nНа каждую заявку нужен свой специалист, поэтому {day} выезжают:\n\n"
    "{lines}\n\nПодберёте им поезда?\n\n{name}",
)
LINE = (
    "- {name} (employee {id}) to customer {customer}, free from {hour:02}:00",
    "- {name} (табельный номер {id}) к клиенту {customer}, может выехать с {hour:02}:00",
)
