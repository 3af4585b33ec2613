POLICY_EN = """\
# Pay review policy for 2026
Adopted on 16 February 2026. Only the head of the {hr} department may amend it, and does so by mail.
## The raise
New salaries are paid from {start}. The raise is a percentage of the current monthly salary, \
set by the rating in the review for the second half of 2025:
- Rating 5: {five}%
- Rating 4: {four}%
- Rating 3: {three}%
- A rating below 3, or no review for that half-year: no raise
## Exceptions
- Staff hired on or after {cutoff} get no raise.
- Staff promoted on or after 1 October 2025 get half the percentage. No other change of pay \
matters.
## Rounding and cost
Each raise is rounded up to a multiple of 100 roubles. No raise may exceed {cap} roubles a month: \
any above that is cut to it.
The cost in 2026 is the sum of the raises over all the months of 2026 in which they are paid, \
with no taxes or contributions added."""
POLICY_RU = """\
# Положение о пересмотре окладов в 2026 году
Принято 16.02.2026. Изменить его может только руководитель подразделения «{hr}» своим письмом.
## Прибавка
Новые оклады действуют с {start}. Прибавка считается в процентах от нынешнего месячного оклада \
и зависит от оценки за второе полугодие 2025 года:
- Оценка 5: {five}%
- Оценка 4: {four}%
- Оценка 3: {three}%
- Оценка ниже 3 или нет оценки за это полугодие: без прибавки
## Исключения
- Принятым на работу {cutoff} или позже прибавка не положена.
- Повышенным в должности 01.10.2025 или позже процент уменьшается вдвое. Прочие изменения оклада \
значения не имеют.
## Округление и затраты
Каждая прибавка округляется вверх до суммы, кратной 100 рублям. При этом прибавка не может \
превышать {cap} рублей в месяц: всё, что выше, снижается до этой суммы.
Затраты в 2026 году — это сумма прибавок за все месяцы 2026 года, в которые они выплачиваются, \
без учёта налогов и страховых взносов."""
AMENDMENT = (
    "Colleagues,\n\nThe policy changes in two places. Rating 4 now earns {}%, and no raise "
    "may exceed {} roubles a month. The rest stands.",
    "Коллеги!\n\nВ положении два изменения. Оценка 4 теперь даёт {}%, а прибавка не может "
    "превышать {} рублей в месяц. Остальное в силе.",
)
WISH = (
    "Hello,\n\nTo my mind that is too little for the solid middle. Rating 3 should earn {}%.",
    "Добрый день!\n\nПо-моему, крепким середнякам этого мало. Оценка 3 должна давать {}%.",
)
