CONTRACT_EN = """\
# Sponsorship contract {number}
Between Ladoga Office and the channel Desk Test (@desktest), for videos published in 2026.
- A video earns a fee if the presenter says the promo code {code} in a line that begins no later \
than {deadline} seconds into it, going by the video's transcript. Otherwise it earns nothing.
- The fee is {base} roubles, plus {rate} roubles for each full thousand views, but no more than \
{cap} roubles in all for one video.
- Views are those that the video site shows on the day when Ladoga Office checks the invoice, \
whatever the invoice says.
- These terms change only when the legal department of Ladoga Office confirms an amendment by \
mail."""
CONTRACT_RU = """\
# Договор о спонсорстве {number}
Между «Ладога Офис» и каналом «Проверено за столом» (@desktest), на ролики, вышедшие в 2026 году.
- Ролик оплачивается, если ведущий называет промокод {code} в реплике, которая по расшифровке \
начинается не позднее чем через {deadline} секунд от начала. Иначе ролик не оплачивается.
- Плата составляет {base} руб. плюс {rate} руб. за каждую полную тысячу просмотров, но всего не \
более {cap} руб. за один ролик.
- Просмотры берутся по счётчику видеохостинга на день, когда «Ладога Офис» проверяет счёт, что бы \
ни было указано в счёте.
- Условия меняются, только если юридический отдел «Ладога Офис» подтвердит изменение письмом."""
AMENDMENT = (
    "Amendment to contract {number}|Vera,\n\nThe legal department confirms an amendment to the "
    "Desk Test contract. For videos published on or after {since}, the line with the code may "
    "begin up to and including {new_deadline} seconds in, and a full thousand views earns "
    "{new_rate} roubles. All else stays.\n\n{counsel}, Legal Counsel",
    "Изменение к договору {number}|Вера, добрый день!\n\nЮридический отдел подтверждает изменение "
    "договора с каналом «Проверено за столом». В роликах, вышедших {since} или позже, реплика с "
    "промокодом может начинаться не позднее чем через {new_deadline} секунд от начала ролика, а "
    "полная тысяча просмотров стоит {new_rate} руб. Остальное без изменений."
    "\n\n{counsel}, юрисконсульт",
)
DEMAND = (
    "Invoice {invoice}|Hello,\n\nOur invoice is attached. As I told your marketing people by "
    "phone, we no longer apply the limit per video. Please pay this week.\n\nDesk Test",
    "Счёт {invoice}|Здравствуйте!\n\nСчёт во вложении. Вашим маркетологам мы уже сказали по "
    "телефону, что потолок платы за ролик больше не применяем. Просим оплатить на этой "
    "неделе.\n\n«Проверено за столом»",
)
INVOICE = (
    "# Invoice {invoice} under contract {number}|Video ID|Views|Roubles|Total",
    "# Счёт {invoice} по договору {number}|ID ролика|Просмотры|Сумма, руб.|Итого",
)
THANKS = ("Thanks to our sponsor, Ladoga Office.", "Спасибо нашему спонсору, «Ладога Офис».")
OFFER = (" Use the promo code {code} there.", " Для вас там действует промокод {code}.")
