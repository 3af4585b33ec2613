TEMPLATE = (
    [
        "# Memo on first responses",
        "Month: [the month, as YYYY-MM]",
        "## Results",
        "Tickets received: [number of tickets]",
        "Answered late: [number of tickets not answered on time]",
        "On time overall: [percentage of all tickets, to one decimal place]%",
        "## Where to improve",
        "Worst result: [only the {} with the lowest percentage on time, as in the workbook]",
    ],
    [
        "# Записка о скорости первого ответа",
        "Месяц: [месяц в виде ГГГГ-ММ]",
        "## Результаты",
        "Поступило обращений: [число обращений]",
        "Ответов с опозданием: [число обращений, на которые не ответили вовремя]",
        "Доля своевременных ответов: [процент от всех обращений, с округлением до десятых]%",
        "## Что улучшить",
        "Худший результат: [только {} с наименьшей долей своевременных ответов, как в таблице]",
    ],
)
