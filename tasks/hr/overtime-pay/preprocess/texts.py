TITLE = ("Overtime pay", "Оплата сверхурочной работы")
POLICY_EN = """\
In force from 1 February 2026.

## Hours

- Overtime is paid only if it is claimed on the timesheet. A person has one claim for a day, \
however often it is written down. Staff of grade 5 and above get no overtime pay.
- The door log shows overtime as the time from the day's first entry to its last exit, less 9 \
hours on a working day, rounded down to a half hour. On a day off nothing is subtracted.
- Where the timesheet and the log differ, the smaller figure is paid. A day with no record in the \
log earns nothing.
- Exception: if the log has an entry but no exit for the day, the reader failed, and the \
timesheet's figure is paid.

## Rates

- The hourly rate is the monthly salary divided by the month's hours, which are 8 for each \
working day of the working calendar.
- On a working day, the first 2 hours are paid at 1.5 times the rate, and the rest at 2 times. On \
a day off, every hour is paid at the higher of these.
- Round only each person's pay for the month, to the kopeck, a half up.
"""
POLICY_RU = """\
Действует с 1 февраля 2026 года.

## Часы

- Оплачивается только переработка, заявленная в табеле. За один день у сотрудника одна заявка, \
сколько бы раз её ни записали. Сотрудникам грейда 5 и выше переработка не оплачивается.
- Переработка по турникету — это время от первого входа до последнего выхода за день, в рабочий \
день за вычетом 9 часов, с округлением вниз до получаса. В нерабочий день ничего не вычитается.
- Если табель и турникет расходятся, оплачивается меньшее. День, за который проходов нет вовсе, не \
оплачивается.
- Исключение: если за день есть вход, но нет выхода, это сбой считывателя, и часы оплачиваются по \
табелю.

## Ставки

- Часовая ставка — месячный оклад, делённый на норму часов месяца: по 8 на каждый рабочий день \
производственного календаря.
- В рабочий день первые 2 часа оплачиваются с коэффициентом 1,5, остальные — с коэффициентом 2. В \
нерабочий день ко всем часам применяется больший из них.
- Округляется только сумма сотрудника за месяц: до копейки, половина копейки — вверх.
"""
CAPTION = ("Overtime, February 2026", "Переработки, февраль 2026")
HEADER = (["Employee", "Day", "Overtime"], ["Сотрудник", "День", "Переработка"])
SUBTOTAL = ("in all", "итого")
LATE = ("Added later", "Дописано позже")
HOURS = ("{:g} h", "{:g} ч")
MINUTES = ("{:g} min", "{:g} мин")
