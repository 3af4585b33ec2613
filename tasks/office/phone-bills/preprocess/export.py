"""The operator's charges, and the untidy file in which it sends them."""

import gzip
from datetime import date
from decimal import Decimal

from .texts import EXPORT


def draw_charges(random, number, content_days):
    """A number's month. It is used every day, so each first and last day of a holder matters."""
    kopecks = [(1, "fee", 45_000), (random.randint(2, 28), "refund", -random.randint(900, 9000))]
    for day in range(1, 29):
        kopecks.append((day, random.choice(("calls", "data", "sms")), random.randint(150, 9000)))
    kopecks += [(day, "content", random.randrange(4900, 39_900, 1000)) for day in content_days]
    return [
        {"number": number, "day": date(2026, 2, day), "service": service}
        | {"amount": Decimal(amount).scaleb(-2)}
        for day, service, amount in sorted(kopecks)
    ]


def export(scene, months):
    """Has subtotals, decimal commas, two ways to write a number, and some records twice."""
    random, (title, header, subtotal) = scene.random, scene.text(*EXPORT)
    lines, record = [title, "", header], random.randrange(10**7, 9 * 10**7)
    for charges in months:
        repeated = random.choice(charges)
        for charge in charges:
            record += random.randint(1, 900)
            number = f"{random.choice(('7', '8'))}900555{charge['number']}"
            fields = (record, f"{charge['day']:%d.%m.%Y}", number, charge["service"])
            line = ";".join(map(str, (*fields, _comma(charge["amount"]))))
            lines += [line, line] if charge is repeated else [line]
        lines += [f";;{number};{subtotal};{_comma(sum(c['amount'] for c in charges))}", ""]
    return gzip.compress("\r\n".join(lines).encode("cp1251"), mtime=0)


def _comma(amount):
    return f"{amount:,}".replace(",", " ").replace(".", ",")
