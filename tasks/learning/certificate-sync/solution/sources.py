import re


async def from_platform(desk, courses):
    """The employee, course, day, score and cost of each completion."""
    done = []
    for course in (await desk.call("canvas", "canvas_list_courses"))["courses"]:
        if (code := course["course_code"].removesuffix("-2026")) not in courses:
            continue
        found = await desk.call("canvas", "canvas_get_course_grades", course_id=course["id"])
        for each in found["enrollments"]:
            if each["enrollment_state"] == "completed":
                who, day = int(each["user"]["sis_user_id"]), each["completed_at"][:10]
                done.append(
                    (who, code, day, int(each["grades"]["final_score"]), courses[code]["cost"])
                )
    return done


async def read_log(desk):
    """The employee and the sum paid, by certificate."""
    log = {}
    for number, person, _, paid, _ in await desk.read_cells("Outside_training.xlsx", "Log"):
        if digits := re.search(r"\d{4}", number or ""):
            cost = int(float(re.sub(r"[^\d.]", "", str(paid))))
            log[f"C-{digits[0]}"] = int(re.search(r"\d+", person)[0]), cost
    return log


async def read_certificates(desk):
    """The provider, course's name, day and score, by certificate."""
    held = {}
    for page in await desk.read_pages("Certificates.pdf"):
        provider, _, course, day, score = map(str.strip, re.findall(r": (.+)", page))
        iso = "-".join(reversed(day.split(".")))
        held[re.search(r"C-\d+", page)[0]] = provider, course, iso, int(score.split()[0])
    return held
