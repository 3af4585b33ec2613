FORM = ("Exemption from an exercise", "Освобождение от задания")
QUESTIONS = (("Employee ID", "Exercise"), ("Табельный номер", "Задание"))
TITLE = ("Exemptions from coursework", "Правила освобождения от заданий")
RULES = (
    """Applies to exercises due from 2026-02-16. Those due earlier fall under the previous version.
## Grounds
Only approved leave in the HR system counts. A learner is excused from an exercise in either case:
- Leave of any type covers at least {days} of the 14 calendar days that end with the deadline's day.
- Sick leave covers the deadline's day itself.
## Limits
- A learner is excused from one exercise of a course at most.
- Nobody is ever excused from the final assessment.
## Recording
The exercise is given the grade "excused" on the training platform.""",
    """Действует для заданий со сроком сдачи с 2026-02-16. К более ранним применяется прежняя \
редакция.
## Основания
Учитываются только утверждённые отпуска и больничные из кадровой системы. Достаточно одного из \
условий:
- На отпуск любого вида или больничный приходится не менее {days} из 14 календарных дней, \
последний из которых — день срока сдачи.
- На больничный приходится сам день срока сдачи.
## Ограничения
- В одном курсе слушателя освобождают не более чем от одного задания.
- От итоговой работы не освобождают никого.
## Оформление
На учебной платформе за задание ставится оценка «excused».""",
)
# The previous version differs only in this first line and in the number of days.
SUPERSEDED = (
    "Applies to exercises due from 2025-01-01 to 2026-02-15.",
    "Действует для заданий со сроком сдачи с 2025-01-01 по 2026-02-15.",
)
MAILS = {
    "withdrawn": (
        (
            "My exemption",
            "Hello,\n\nI have found time to do the exercise after all, so I withdraw my request.",
        ),
        (
            "Моя заявка на освобождение от задания",
            "Добрый день!\n\nЗадание я всё-таки сделаю, так что заявку отзываю.",
        ),
    ),
    "cancelled": (
        (
            "About my exemption",
            "Hello,\n\nI had booked a long holiday for those weeks. I hope that is enough.",
        ),
        (
            "Про освобождение от задания",
            "Добрый день!\n\nНа те недели у меня был оформлен отпуск. Надеюсь, этого хватит.",
        ),
    ),
}
