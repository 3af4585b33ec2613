ANNEX = (
    [
        "# Annex on service levels",
        "Customer: {name} ({id})",
        "This annex covers tickets created from 2025-09-01 to {until} inclusive. For those, it "
        "prevails over the Supplier's own rules on service credits.",
        "The Customer earns credits whatever its segment. The credit for a late ticket is "
        "{critical} roubles at critical priority, {high} at high and {medium} at medium. The "
        "monthly ceiling is {cap} roubles.",
        "In all else, doubling and exceptions included, the Supplier's rules apply.",
    ],
    [
        "# Приложение об уровне сервиса",
        "Заказчик: {name} ({id})",
        "Приложение распространяется на обращения, созданные с 2025-09-01 по {until} включительно, "
        "и имеет для них приоритет над правилами Поставщика о компенсациях.",
        "Компенсации положены Заказчику независимо от его сегмента. За решённое с опозданием "
        "обращение начисляется {critical} руб. при приоритете critical, {high} при high и {medium} "
        "при medium. Общая сумма за месяц не превышает {cap} руб.",
        "В остальном, включая удвоение и исключения, действуют правила Поставщика.",
    ],
)
