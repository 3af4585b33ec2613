from decimal import Decimal

from pytest_cowork import Page, Rounded, Sheet, Slides


def expect(scene):
    text, values = scene.text, scene.values
    answers, (pace, teamwork, fix, chair) = values["answers"], values["questions"]

    def average(question):
        marks = [answer[question] for answer in answers if answer[question]]
        return Rounded(Decimal(sum(marks)) / len(marks), 1)

    latest = {"Sprint": values["sprint"], "People": len(answers)}
    history = [*values["history"], latest | {"Pace": average(pace), "Teamwork": average(teamwork)}]
    trend = [{"Sprint": row["Sprint"], "Pace": row["Pace"]} for row in history[-4:]]
    votes = [{"Topic": t, "Votes": sum(t in a[fix] for a in answers)} for t in values["topics"]]
    votes.sort(key=lambda row: -row["Votes"])
    offers = [answer["email"] for answer in answers if answer[chair] == text("Yes", "Да")]
    titles = text(["Our pace", "What to fix"], ["Наш темп", "Что исправить"])
    return [
        Sheet("Retros.xlsx", "History", history, key="Sprint", order_by="Sprint"),
        Slides("Retro.pptx", titles=titles),
        Slides("Retro.pptx", slide=titles[0], chart=trend, key="Sprint", order_by="Sprint"),
        Slides("Retro.pptx", slide=titles[1], table=votes, key="Topic", order_by="Votes"),
        Page(
            f"{text('Retro', 'Ретро')} {values['sprint']}",
            parent=text("Meeting notes", "Протоколы встреч"),
            states={
                text("Fix first", "Исправить в первую очередь"): votes[0]["Topic"],
                text("Next chair", "Следующий ведущий"): offers[0],
            },
        ),
    ]
