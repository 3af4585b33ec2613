BULLETIN = (
    [
        "# Service bulletin {code}",
        "Issued on 2026-03-05.",
        "After a long time on standby, some printers stop and show error {error}. It is not the "
        "same as a paper jam, which is error {jam}.",
        "The cause is a firmware update that we released on {released}. Install the firmware "
        "that is given below for your model.",
    ],
    [
        "# Сервисный бюллетень {code}",
        "Дата бюллетеня: 2026-03-05.",
        "После долгого простоя некоторые принтеры останавливаются с ошибкой {error}. Не путайте "
        "её с замятием бумаги, у которого код {jam}.",
        "Причина в обновлении прошивки, которое мы выпустили {released}. Установите прошивку, "
        "указанную ниже для вашей модели.",
    ],
)
HEADER = (
    ["Model", "Affected", "Faulty firmware", "Fixed in"],
    ["Модель", "Затронута", "Версия с ошибкой", "Исправлено в"],
)
MAIL = (
    ("Service bulletin {}", "Dear partner,\n\nPlease pass the attached bulletin to your support."),
    ("Сервисный бюллетень {}", "Уважаемый партнёр!\n\nПередайте бюллетень вашей службе поддержки."),
)
