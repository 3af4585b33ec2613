import gzip
from datetime import timedelta

PAGES = ("/orders", "/invoices", "/login")


def log(random, midnight, down, line):
    """A day of one server's requests, packed. `midnight` is Moscow's, as its own clock shows it."""
    lines = []
    for minute in range(24 * 60):
        at = midnight + timedelta(minutes=minute)
        status = random.choice([502, 503, 504]) if minute in down else 200
        lines += [line.format(at=at, path="/health", status=status)] * random.choice([1, 1, 1, 2])
        # Customers' requests also fail now and then on a healthy server.
        if random.random() < 0.3:
            status = 502 if minute in down else random.choice([200, 200, 200, 404, 500])
            at += timedelta(seconds=random.randrange(1, 60))
            lines.append(line.format(at=at, path=random.choice(PAGES), status=status))
    # The collector delivered one batch late.
    late = random.randrange(600, 1200)
    lines = [*lines[:late], *lines[late + 200 :], *lines[late : late + 200]]
    return gzip.compress("\n".join(lines).encode(), mtime=0)
