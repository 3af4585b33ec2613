TITLE = ("Recording completed training", "Как вносить пройденное обучение")
GUIDE = (
    """Each completed course is one record in the HR system, and is never entered twice. The \
course's code, name, years of validity and pass mark are in the Training policy. A certificate \
expires on the same day and month as it was earned, that many years later.
## Our platform
Enter the day on which the enrolment was completed, the final score, and the cost given in the \
policy.
## Outside providers
- We accept only certificates that we hold, that reach our pass mark and that come from {} or {}.
- Enter the date and the score as the certificate has them, whatever a branch's log says.
- The cost is what the branch paid, as in its log.""",
    """Каждому пройденному курсу соответствует одна запись в кадровой системе, дважды её не \
вносят. Код и название курса, срок действия и проходной балл указаны в Положении об обучении. \
Срок действия истекает через положенное число лет, в тот же день и месяц, что и дата получения.
## Наша платформа
Вносятся день завершения курса слушателем, итоговый балл и стоимость из положения.
## Внешние учебные центры
- Принимаем только удостоверения, которые есть у нас на руках, с баллом не ниже нашего проходного \
и выданные центром {} или {}.
- Дату и балл вносим по удостоверению, что бы ни стояло в журнале филиала.
- Стоимость — сумма, которую заплатил филиал, по его журналу.""",
)
PROVIDERS = (("Oberegis", "Trudovektor", "Spasatelia"), ("Оберегис", "Трудовектор", "Спасателия"))
CERTIFICATE = (
    "# Certificate {number}\nIssued by: {provider}\nHolder: {name}\nCourse: {course}\n"
    "Completed: {day:%d.%m.%Y}\nScore: {score} out of 100",
    "# Удостоверение {number}\nУчебный центр: {provider}\nВладелец: {name}\nКурс: {course}\n"
    "Дата окончания: {day:%d.%m.%Y}\nБалл: {score} из 100",
)
HEADER = (
    ["Certificate", "Employee", "Date", "Paid", "Note"],
    ["Удостоверение", "Сотрудник", "Дата", "Оплачено", "Примечание"],
)
CAPTION = ("Outside training, February", "Внешнее обучение, февраль")
TOTAL = ("Total", "Итого")
NOTES = {
    "said to be entered": ("entered, I think", "вроде бы внесено"),
    "not held": ("scan to follow", "скан дошлют"),
}
