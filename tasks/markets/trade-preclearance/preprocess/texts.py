TITLE = ("Personal dealing rules", "Правила личных сделок")
RULES = (
    """{period}

Judge a request by its trade date. The first of these rules that applies gives the decision and \
the reason.

1. The company is on the page "Restricted list" for that date: `refused`, `restricted`.
2. The date is in the company's blackout: `refused`, `blackout`. A blackout runs from {before} \
calendar days before the company publishes its results to {after} days after, both ends included. \
Companies announce that day in the exchange's news. This rule does not apply to a sale worth \
{small} roubles or less at the last closing price.
3. The employee's grade is {grade} or higher: `escalated`, `senior`. The General Counsel decides.
4. Otherwise: `approved`, `clear`.

Only the General Counsel may grant a `waiver`.""",
    """{period}

Заявку оценивают на дату сделки. Решение и причину даёт первое подходящее правило.

1. Компания на эту дату значится на странице «Стоп-лист»: `refused`, `restricted`.
2. Дата попадает в закрытый период компании: `refused`, `blackout`. Он начинается за {before} \
календарных дней до публикации её результатов и заканчивается через {after} дня после неё, обе \
границы включаются. Дату публикации компания объявляет в биржевых новостях. Это правило не \
действует для продажи на сумму до {small} руб. включительно по последней цене закрытия.
3. Грейд сотрудника — {grade} или выше: `escalated`, `senior`. Решает директор по правовым вопросам.
4. В остальных случаях: `approved`, `clear`.

Сделать исключение (`waiver`) может только директор по правовым вопросам.""",
)
CURRENT = ("In force from 2026-01-01.", "Действуют с 2026-01-01.")
FORMER = ("In force until 2025-12-31.", "Действовали по 2025-12-31.")
RESTRICTED = (
    ("Restricted list", "Both dates are included.\n\n| Ticker | From | Until |"),
    ("Стоп-лист", "Обе даты включаются.\n\n| Тикер | С | По |"),
)
ANNOUNCED = (
    ("A date for the annual results", "The company will publish its results for 2025 on {}."),
    ("Названа дата годового отчёта", "Результаты за 2025 год компания опубликует {}."),
)
MOVED = (
    ("The audit takes longer", "The company has put off its results for 2025 until {}."),
    ("Аудит затягивается", "Компания перенесла публикацию результатов за 2025 год на {}."),
)
