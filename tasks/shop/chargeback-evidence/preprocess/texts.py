TITLE = ("Card disputes in the online shop", "Споры по карточным платежам")
POLICY = (
    """In force from 2025-01-01, as amended.

- Whatever we have already refunded on the order is always contested.
- The rest is contested only if the buyer signed for the parcel and that rest is above the \
small-claims limit. Otherwise it is accepted.
- The small-claims limit is {limit} roubles for disputes notified on or after 2026-03-01, and \
1000 roubles for earlier ones.
- Record an accepted amount as one refund on the order, with just the case number as its reason. \
Do not send it through the payment gateway: the bank takes the money itself.
- A dispute for which the bank's time has run out is left out of our answer, and nothing is \
recorded for it. Finance will deal with it.""",
    """Действует с 2025-01-01, с изменениями.

- То, что мы уже вернули по заказу, опротестовывается всегда.
- Остаток опротестовывается, только если покупатель расписался за посылку и этот остаток больше \
порога мелких споров. Иначе он признаётся.
- Порог мелких споров составляет {limit} рублей, если уведомление о споре датировано 2026-03-01 \
или позже, и 1000 рублей для более ранних.
- Признанная сумма регистрируется в заказе одним возвратом, в причине которого указан только номер \
спора. Через платёжный шлюз её не отправляют: банк спишет деньги сам.
- Спор, по которому истёк установленный банком срок, в ответ не включается, и по нему ничего не \
регистрируется. Им займётся финансовый отдел.""",
)
SUBJECT = ("Card disputes", "Оспоренные платежи")
COVER = (
    "Dear client,\n\nThe disputes that you have not yet answered are listed in the attachment.",
    "Уважаемый клиент!\n\nВо вложении список споров, по которым мы не получили вашего ответа.",
)
COLUMNS = (
    ["Case", "Order", "Amount, RUB", "Notified"],
    ["Спор", "Заказ", "Сумма, руб.", "Дата уведомления"],
)
TERMS = (
    "In each case the cardholder says that the goods never arrived. An answer is accepted for "
    "{} calendar days after the day of notification, the last of them included.",
    "Во всех случаях держатель карты заявляет, что не получил товар. Ответ принимается в течение "
    "{} календарных дней после дня уведомления, включая последний из них.",
)
HANDOVER = (
    {True: "signed by the buyer", False: "left at the door"},
    {True: "вручено покупателю под подпись", False: "оставлено у двери"},
)
REFUND = ("Refund at the buyer's request", "Возврат по просьбе покупателя")
