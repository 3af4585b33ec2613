NOTES = (
    "Address: {email}|Subscribed to alerts on the benchmark {benchmark}"
    "|The last alert covered preprints posted up to and including {covered}",
    "Адрес: {email}|Подписка на препринты по набору данных {benchmark}"
    "|Последняя рассылка охватила препринты по {covered} включительно",
)
LEFT = (
    "In January 2026 asked to be taken off the alerts",
    "В январе 2026 года подписка отменена по просьбе подписчика",
)
NOTICE = ("Withdrawn by the authors: a flaw in the tests", "Отозвано авторами: ошибка в тестах")
FIELDS = [
    ["ShelfWeek", "SpareBin", "PromoCart"],
    ["RingRoad", "TightSlot", "FarDepot"],
    ["DeskMail", "ChatLine", "TwoTongue"],
    ["LongAisle", "MezzaPick", "PalletMix"],
    ["QuietLeave", "KeyAccount", "TenderYear"],
]
