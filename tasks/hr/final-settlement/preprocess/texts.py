TITLE = ("Final settlement of a leaver", "Окончательный расчёт при увольнении")
POLICY_EN = """\
In force from 1 January 2026.

## Unused leave

- Each calendar month on the staff in the year of leaving earns 2.33 days of annual leave. The \
last month counts only if the last day at work is its 16th or later.
- Add the days carried over: last year's allowance less last year's approved annual leave, within \
the limit of the Leave policy. Days under that policy's exception come on top of the limit. \
Earlier years are ignored.
- Take off this year's approved annual leave that began by the last day. Do not round the result. \
If it is negative, it counts as nothing, and we recover no money.
- A day is paid at the present monthly salary divided by 29.3.

## Salary

The last month's salary is paid in proportion to that month's working days up to and including the \
last day. Round only the leave pay and the salary due, each to the kopeck.

## Leave after the last day

Approved and pending requests that begin after the last day get the status `cancelled`. This earns \
no further days.
"""
POLICY_RU = """\
Действует с 1 января 2026 года.

## Неиспользованный отпуск

- За каждый календарный месяц в штате в году увольнения начисляется 2,33 дня ежегодного отпуска. \
Последний месяц засчитывается, только если последний рабочий день — 16-е число или позже.
- Прибавляются перенесённые дни: норма прошлого года минус одобренный ежегодный отпуск прошлого \
года, но не больше предела из Положения об отпусках. Дни, подпадающие под исключение из этого \
положения, идут сверх предела. Более ранние годы не учитываются.
- Вычитается одобренный ежегодный отпуск этого года, начавшийся не позже последнего дня. Результат \
не округляется. Отрицательный остаток считается нулевым, деньги не удерживаются.
- День оплачивается по текущему месячному окладу, делённому на 29,3.

## Зарплата

Оклад за последний месяц выплачивается пропорционально рабочим дням этого месяца по последний день \
включительно. Округляются только компенсация и зарплата, каждая до копейки.

## Отпуск после увольнения

Одобренные и ожидающие решения заявки, которые начинаются после последнего дня, получают статус \
`cancelled`. Дополнительных дней это не даёт.
"""
SUBJECT = ("Leaving in March", "Увольнения в марте")
NOTICE = (
    "Hello,\n\nThese colleagues have given notice. Their last days at work:\n\n{}",
    "Добрый день!\n\nЭти коллеги подали заявления. Их последние рабочие дни:\n\n{}",
)
STAYS_LONGER = (
    "{name} (ID {id}) has agreed to finish the handover first, and will now work up to and "
    "including {last}.",
    "{name} (ID {id}) сначала закончит передачу дел, поэтому будет работать по {last} "
    "включительно.",
)
CALLED_OFF = (
    "For the record: {name} gave up last November's holiday because the company asked, as we were "
    "short of people. It is request {request}.",
    "Для сведения: из моей группы уходит {name}. Ноябрьский отпуск этого сотрудника отменили по "
    "просьбе компании, людей не хватало. Это заявка {request}.",
)
