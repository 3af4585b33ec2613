from datetime import time

from pytest_cowork import Document, OnlineSheet


def expect(scene):
    values = scene.values
    down = values["down"]
    starts = sorted(minute for minute in down if minute - 1 not in down)
    ends = sorted(minute + 1 for minute in down if minute + 1 not in down)
    outages = [
        {"Start": time(*divmod(start, 60)), "End": time(*divmod(end, 60)), "Minutes": end - start}
        for start, end in zip(starts, ends, strict=True)
    ]
    total = len(down)
    severity = "S1" if total >= values["s1"] else "S2" if total >= values["s2"] else "S3"
    *earlier, incident = values["register"]
    facts = {
        scene.text("Total minutes", "Всего минут"): total,
        scene.text("Severity", "Уровень"): severity,
        scene.text("Announced", "Объявлено"): incident["Minutes"],
    }
    corrected = incident | {"Minutes": total, "Severity": severity, "Source": "logs"}
    return [
        Document("Outage.docx", states=facts, table=outages, key="Start", order_by="Start"),
        OnlineSheet("Incidents", "Register", [*earlier, corrected], key="Incident"),
    ]
