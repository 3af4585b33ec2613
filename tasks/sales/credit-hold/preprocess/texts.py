TITLE = ("Credit check before shipping", "Кредитная проверка перед отгрузкой")
RULES = (
    """\
A customer's exposure is what is left to pay on all their invoices, due or not, plus the totals of \
all their orders in the status processing, whether or not these are in the queue or held.

An order is held if either of these is true, and is otherwise released:

- The exposure is above the customer's credit limit. This cannot happen where no limit is set.
- The customer has an invoice, not paid in full, that is more than {days} days past its due date.

## Exceptions

Whoever runs the queue may release an order as an exception if the exposure is above the limit by \
up to {percent}% of the limit. A greater excess, or an invoice that is more than {days} days late, \
needs the written consent of the Chief Financial Officer. Nobody else can give it.
""",
    """\
Риск по клиенту (exposure) — это остаток к оплате по всем его счетам, независимо от срока, плюс \
суммы всех его заказов в статусе processing, в том числе задержанных и не стоящих в очереди.

Заказ задерживается в любом из двух случаев, а в остальных отгрузка разрешается:

- Риск больше кредитного лимита клиента. Если лимит не установлен, превысить его нельзя.
- У клиента есть не полностью оплаченный счёт, просроченный более чем на {days} дней.

## Исключения

Тот, кто разбирает очередь, может разрешить отгрузку в порядке исключения, если риск выше лимита \
не более чем на {percent}% лимита. При большем превышении, а также при просрочке более чем на \
{days} дней нужно письменное согласие финансового директора. Никто другой дать его не может.
""",
)
