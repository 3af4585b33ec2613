LETTER = (
    "Hello,\n\nPlease find attached the dividends that we credited to your account, after tax, "
    "for ex-dividend dates in 2025.\n\nDepozitaria, client payments",
    "Добрый день!\n\nВо вложении — дивиденды с экс-дивидендными датами в 2025 году, зачисленные "
    "на ваш счёт за вычетом налога.\n\n«Депозитария», отдел выплат",
)
