TITLE = ("Promotion round 2026", "Повышения 2026 года")
POLICY = (
    """\
In force from 2 March 2026, for promotions that take effect on 1 October 2026.

## Who is eligible

- The nominee's review for 2025-H2 has the rating 5. As an exception, a 4 is enough if the rating \
for 2025-H1 was 5.
- Their salary history shows no promotion in 2025.
- The rise, counted from today's salary, is within the limit for a promotion on the page "When \
salaries change". A proposed salary is never adjusted to fit.

## Who is chosen

Of the eligible, promote the set of nominees whose panel points add up to the most, provided that \
their rises together do not exceed the department's budget for the round, and no two of them have \
the same line manager.
""",
    """\
Действует со 2 марта 2026 года для повышений, которые вступают в силу 1 октября 2026 года.

## Условия

- Оценка кандидата за 2025-H2 равна 5. В виде исключения достаточно 4, если за 2025-H1 была 5.
- В истории окладов нет повышения (promotion) в 2025 году.
- Прибавка к сегодняшнему окладу не выходит за предел для повышения со страницы «Когда меняются \
оклады». Предложенный оклад под условия не подгоняют.

## Отбор

Из прошедших по условиям кандидатов отбирают так, чтобы сумма баллов комиссии у отобранных была \
наибольшей. При этом сумма прибавок не должна превышать выделенного подразделению бюджета, а из \
прямых подчинённых одного руководителя можно повысить не больше одного.
""",
)
FORM = ("Nominations for promotion", "Выдвижение на повышение")
QUESTIONS = (
    ["Nominee's employee ID", "Proposed salary, roubles a month"],
    ["ID кандидата", "Предлагаемый оклад, рублей в месяц"],
)
