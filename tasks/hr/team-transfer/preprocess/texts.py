SUBJECT = ("Order {}", "Приказ {}")
COVER = (
    "Hello,\n\nThe signed order is attached. Please see that it gets into the records.",
    "Добрый день!\n\nПодписанный приказ во вложении. Проследите, пожалуйста, чтобы его внесли.",
)
OPENING = (
    "From 2 March 2026, these employees report to the managers named beside them.",
    "Со 2 марта 2026 года перечисленные сотрудники подчиняются указанным руководителям.",
)
HEADER = (
    ["Item", "Employee", "New line manager"],
    ["Пункт", "Сотрудник", "Новый руководитель"],
)
TERMS_EN = """\
## Terms
- Nobody's job, grade or salary changes. A manager who moves keeps their own team.
- The new manager becomes the approver of the employee's pending leave requests. Other requests \
keep their approver.
- Every reporting line must still lead up to the chief executive. A move that would break this is \
not entered, and goes back to the undersigned.
- Only the undersigned may amend this order. A mail is enough.
Signed: {name}, {email}"""
TERMS_RU = """\
## Условия
- Должности, грейды и оклады не меняются. Переведённый руководитель сохраняет свою команду.
- Новый руководитель становится согласующим в заявках сотрудника на отпуск, ожидающих решения. В \
остальных заявках согласующий остаётся прежним.
- Каждая цепочка подчинения должна по-прежнему вести к генеральному директору. Перевод, который \
это нарушает, не вносится и возвращается подписавшему приказ.
- Изменить приказ вправе только тот, кто его подписал. Для этого достаточно письма.
Подпись: {name}, {email}"""
REDIRECT = (
    "In item {item}, the new manager is to be {name} ({id}) instead.",
    "В пункте {item} новым руководителем будет другой человек: {name} ({id}).",
)
WITHDRAW = ("I withdraw item {item}.", "Пункт {item} отменяю.")
AMENDMENT = ("Some changes to the order.\n\n{}", "Несколько поправок к приказу.\n\n{}")
PLEA = (
    "Please drop item {item}. I cannot spare anyone from my team this spring.",
    "Пункт {item} прошу не вносить. Этой весной я никого из своей команды отдать не могу.",
)
