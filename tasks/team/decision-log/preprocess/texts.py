TOPICS = [
    ("Handheld scanners for Kazan", "Терминалы сбора данных для Казани"),
    ("A second courier firm", "Вторая курьерская служба"),
    ("Heaters at the loading dock", "Тепловые завесы на рампе"),
    ("Saturday deliveries", "Доставка по субботам"),
    ("New shelving in the archive", "Новые стеллажи в архиве"),
    ("Dashcams for the vans", "Видеорегистраторы для фургонов"),
    ("An outside stocktake", "Инвентаризация силами подрядчика"),
    ("A press for cardboard", "Пресс для картона"),
    ("Lockers for drivers", "Шкафчики для водителей"),
    ("Screens in the meeting rooms", "Экраны в переговорных"),
]
OUTCOMES = {
    "approved": ("Approved, with {} roubles.", "Решили одобрить и выделить {} рублей."),
    "rejected": ("Turned down.", "Решили отклонить."),
    "deferred": ("Put off until the autumn.", "Решили отложить до осени."),
    "discussed": (
        "Finance would support {} roubles, but no decision was taken.",
        "Финансисты готовы поддержать {} рублей, но решение не принято.",
    ),
}
MEETING = ("Proposals meeting, {}", "Разбор предложений, {}")
IN_PASSING = (
    "{}, a talk with the Chief Operating Officer. {}",
    "{}, разговор с операционным директором. {}",
)
TITLES = (["Decision log", "Proposals", "Money"], ["Журнал решений", "Предложения", "Деньги"])
SUBTITLE = ("For the operations team", "Для операционного отдела")
MONEY = (
    "Granted in all: {}\nLargest grant: {}",
    "Всего выделено: {}\nСамая крупная сумма: {}",
)
