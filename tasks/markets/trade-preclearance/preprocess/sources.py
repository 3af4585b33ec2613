"""The rules in the knowledge base, and the companies' announcements."""

from datetime import timedelta

from . import texts


def publish_rules(scene, rules, ticker, until):
    text = scene.text
    title, wording = text(*texts.TITLE), text(*texts.RULES)
    former = wording.format(period=text(*texts.FORMER), before=5, after=2, small=500_000, grade=9)
    scene.add_article("COMPANY", f"{title} (2024)", former, labels=["superseded"])
    current = wording.format(period=text(*texts.CURRENT), **rules)
    scene.add_article("COMPANY", title, current, labels=["policy"])
    heading, table = text(*texts.RESTRICTED)
    rows = ["|---|---|---|", "| TSFR.ME | 2025-09-01 | 2025-11-28 |"]
    rows.append(f"| {ticker} | 2026-02-02 | {until} |")
    scene.add_article("COMPANY", heading, "\n".join([table, *rows]))


def announce(scene, ticker, day, wording, days_ago):
    title, summary = scene.text(*wording)
    published = f"{scene.today - timedelta(days=days_ago)}T11:30:00Z"
    story = {"title": title, "summary": summary.format(day), "pubDate": published}
    provider = {"displayName": scene.text("Market Wire", "Биржевая лента")}
    content = story | {"contentType": "STORY", "provider": provider}
    scene.insert("moex.news", [{"symbol": ticker, "data": {"content": content}}])
