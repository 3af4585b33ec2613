from datetime import timedelta

from .texts import COMMENTS, QUESTIONS, TOPICS


def prepare(scene):
    random, topics = scene.random, scene.text(*TOPICS)
    pace, teamwork, fix, chair, comment = scene.text(*QUESTIONS)
    yes, no = scene.text(("Yes", "No"), ("Да", "Нет"))
    developers = scene.staff(role=("Software Developer", "Разработчик"))
    team = random.sample(developers, random.randint(9, 12))
    answers = [
        {"email": person["email"], pace: random.randint(1, 4), teamwork: random.randint(3, 5)}
        | {fix: [], chair: no}
        for person in team
    ]
    # No two topics tie, and one gets no vote.
    votes = random.sample([0, *random.sample(range(1, 8), 4)], 5)
    for topic, count in zip(topics, votes, strict=True):
        for answer in random.sample(answers, count):
            answer[fix].append(topic)
    for answer, words in zip(random.sample(answers, 3), scene.text(*COMMENTS), strict=True):
        answer[comment] = words
    for answer in random.sample(answers[:-1], 2):
        answer[chair] = yes
    random.choice(answers[:-1])[pace] = None
    # The last to respond had done so before, with other answers and an offer to chair.
    replaced = answers[-1] | {pace: 5, fix: topics[:3], chair: yes, comment: None}

    questions = [
        *({"title": title, "scale": (1, 5)} for title in (pace, teamwork)),
        {"title": fix, "options": topics, "multiple": True},
        {"title": chair, "options": [yes, no], "required": True},
        {"title": comment},
    ]
    friday = scene.now - timedelta(days=4)
    responses = [
        answer | {fix: answer[fix] or None, "date": friday + timedelta(minutes=37 * at)}
        for at, answer in enumerate([replaced, *answers])
    ]
    sprint = random.randint(24, 60)
    scene.add_form(f"{scene.text('Retro: sprint', 'Ретро: спринт')} {sprint}", questions, responses)
    history = [
        {"Sprint": number, "People": random.randint(8, 12)}
        | {"Pace": random.randint(24, 40) / 10, "Teamwork": random.randint(34, 46) / 10}
        for number in range(sprint - 6, sprint)
    ]
    scene.write("Retros.xlsx", scene.workbook({"History": history}))
    scene.values.update(sprint=sprint, history=history, topics=topics, answers=answers)
    scene.values["questions"] = pace, teamwork, fix, chair
