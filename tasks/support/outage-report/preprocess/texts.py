TITLE = ("Reporting an incident", "Отчёт об инциденте")
GUIDE_EN = """\
The portal runs on two servers, and either can carry it alone. Each is checked once a minute with \
a request for /health, and is down for that minute if the status is not 200. Other requests do \
not matter.

- An outage is an unbroken run of minutes in which both servers are down. Its start is the first \
such minute, and its end is the first minute after the run.
- An incident takes in all the outages of its day. Reports use Moscow time.
- Severity is S1 from {s1} minutes in all, S2 from {s2}, and S3 below that.
- The register first gets its figures from the public status page. Where the logs disagree with \
them, the logs win: correct Minutes and Severity, and set Source to logs."""
GUIDE_RU = """\
Личный кабинет работает на двух серверах, и любой из них справляется в одиночку. Раз в минуту \
каждый проверяют запросом /health: если статус не 200, сервер в эту минуту недоступен. Остальные \
запросы значения не имеют.

- Простой — это идущие подряд минуты, в которые недоступны оба сервера. Его начало — первая такая \
минута, конец — первая минута после них.
- В инцидент входят все простои за его день. Время в отчётах московское.
- Уровень S1 присваивается при общем простое от {s1} минут, S2 — от {s2}, при меньшем — S3.
- Сначала цифры попадают в реестр с публичной страницы статуса. Если журналы с ними расходятся, \
верны журналы: исправьте Minutes и Severity, а в Source запишите logs."""
HANDOVER = (
    (
        "Logs for {incident}",
        "Vera,\n\nThe logs are in your folder. The times in web1 are UTC, and those in web2 are "
        "Moscow time (UTC+3). The collector wrote some lines twice.",
    ),
    (
        "Журналы по {incident}",
        "Вера, журналы у вас в папке. В web1 время указано по UTC, в web2 — по Москве (UTC+3). "
        "Некоторые строки сборщик записал дважды.",
    ),
)
CORRECTION = (
    (
        "Re: Logs for {incident}",
        "Vera,\n\nI was wrong about web2. It was moved to another data centre in January, and "
        "has logged its local time, UTC+{zone}, ever since.",
    ),
    (
        "Re: Журналы по {incident}",
        "Вера, насчёт web2 в прошлом письме ошибка. В январе его перевезли в другой дата-центр, и "
        "с тех пор он пишет местное время, UTC+{zone}.",
    ),
)
