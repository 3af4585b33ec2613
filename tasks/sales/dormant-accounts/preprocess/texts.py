DO_NOT_CALL = (
    (
        "They have a contract with another supplier, and asked us not to contact them.",
        "Заключили договор с другим поставщиком и просили их не беспокоить.",
    ),
    (
        "Their director asked us not to contact them after a late delivery.",
        "После сорванной поставки их директор просил больше не беспокоить.",
    ),
)
BY_POST = (
    "They asked us to send original invoices by post as well as by email.",
    "Просили отправлять счета не только по электронной почте, но и на бумаге.",
)
