# Each destination's name, and its price for the lightest parcel. Kazakhstan is not served.
PLACES = {
    "RU-MOW": ("Moscow", "Москва", 420),
    "RU-SPE": ("Saint Petersburg", "Санкт-Петербург", 560),
    "RU-TA": ("Tatarstan", "Татарстан", 700),
    "RU-KDA": ("Krasnodar Krai", "Краснодарский край", 760),
    "RU-SVE": ("Sverdlovsk Oblast", "Свердловская область", 820),
    "RU-NVS": ("Novosibirsk Oblast", "Новосибирская область", 900),
    "RU": ("Other regions of Russia", "Другие регионы России", 1250),
    "BY": ("Belarus", "Беларусь", 1500),
}
COLUMNS = (
    ["Destination", "Code", "Up to 2 kg", "Up to 5 kg", "Up to 10 kg", "Days"],
    ["Направление", "Код", "До 2 кг", "До 5 кг", "До 10 кг", "Дней"],
)
TITLE = ("Strizh Express: tariff", "Strizh Express: тариф")
TERMS = (
    "Prices are in roubles and include 22% VAT. Each weight limit is inclusive. A fuel surcharge "
    "of {}% is added to every price. We deliver to the listed destinations only.",
    "Цены указаны в рублях и включают НДС 22%. Предельный вес указан включительно. К каждой цене "
    "прибавляется топливная надбавка {}%. Доставка возможна только по указанным направлениям.",
)
COVER = (
    "Hello,\n\nWe look forward to working with you. Your tariff is attached.",
    "Добрый день!\n\nРады началу сотрудничества. Ваш тариф во вложении.",
)
MISPRINT = ("Strizh Express: a misprint", "Strizh Express: опечатка")
CORRECTION = (
    "Hello,\n\nWith apologies, one row of our tariff is wrong. The three prices for {} ({}) should "
    "read {}, {} and {}. The rest stands, the surcharge included.",
    "Добрый день!\n\nПросим прощения, в одной строке тарифа ошибка. Верные цены по направлению "
    "«{}» ({}): {}, {} и {}. Всё остальное, включая надбавку, остаётся в силе.",
)
