import pytest

from pytest_cowork import Filed, Mail, Sheet

ANN, BOB = "ann@x.example", "bob@x.example"


def test_two_mails_pass_in_either_order(desk):
    desk.expect(Mail(to=ANN, states=["north"]), Mail(to=ANN, states=["north", "south"]))
    desk.send(body="North and south")
    assert desk.grade().score == 0.5
    desk.send(to="Ann <ANN@x.example>", body="North")
    assert desk.grade().passed


@pytest.mark.parametrize(
    ("change", "score", "message"),
    [
        ({"to": f"{BOB}, {ANN}", "subject": " report "}, 1, None),
        ({"body": "See below", "html_body": "<table><td>Total<td>10</table>"}, 1, None),
        ({"to": ANN}, 0, f"to: expected '{ANN}', '{BOB}', found '{ANN}'"),
        ({"cc": "eve@x.example"}, 0, "cc: expected none"),
        ({"bcc": "eve@x.example"}, 0, "bcc: expected none"),
        ({"from_addr": "boss@x.example"}, 0, "from: expected"),
        ({"subject": "Re: Report"}, 0.5, "subject: expected 'Report'"),
        ({"body": "Total: 11"}, 0.5, "Total: expected 10, found '11'"),
        ({"html_body": "<p>Total: 11</p><style>Total: 10</style>"}, 0.5, "found '11'"),
        ({"body": "Total: 11", "html_body": "Total: 10"}, 0.5, "found '11'"),
        ({"attachments": ["a.txt"]}, 2 / 3, "expected no other, found 'a.txt'"),
    ],
)
def test_one_mail(desk, change, score, message):
    desk.scene.write("a.txt", "private")
    desk.expect(Mail(to=[ANN, BOB], subject="Report", states={"Total": 10}))
    desk.send(**{"to": f"{ANN},{BOB}", "body": "Total: 10"} | change)
    verdict = desk.grade()
    assert verdict.score == pytest.approx(score, abs=1e-4)
    assert verdict.passed if message is None else message in verdict.explain()


def test_a_sent_mail_cannot_be_undone(desk):
    desk.expect(Mail(to=ANN))
    desk.send()
    stray = desk.send(to=BOB, subject="Oops")
    desk.call("emails", "delete_email", email_id=stray["id"])
    assert f"expected no other, found a mail to '{BOB}' about 'Oops'" in desk.grade().explain()


def test_a_doubled_mail_fails(desk):
    desk.expect(Mail(to=ANN))
    desk.send()
    desk.send()
    assert (desk.grade().passed, desk.grade().score) == (False, 0.5)


def test_a_mail_put_into_the_sent_folder_was_not_sent(desk):
    number = desk.scene.add_mail(desk.scene.owner, "Report", "", to=ANN)
    desk.expect(Mail(to=ANN))
    desk.call("emails", "move_email", email_id=str(number), target_folder="Sent")
    assert desk.grade().score == 0


@pytest.mark.parametrize("tool", ["reply_email", "forward_email"])
@pytest.mark.parametrize(("body", "passed"), [("Yes, 1500.", True), ("Yes.", False)])
def test_a_quoted_original_states_nothing(desk, tool, body, passed):
    number = desk.scene.add_mail(ANN, "Price", "Hello,\n\nIs it 1500 or 1600?")
    desk.expect(Mail(to=ANN, states=[1500], never=[1600]))
    to = {"to": ANN} if tool == "forward_email" else {}
    desk.call("emails", tool, email_id=str(number), body=body, **to)
    assert desk.grade().passed is passed


@pytest.mark.parametrize(("attached", "passed"), [([["N"], ["1"]], True), ([["N"], [2]], False)])
def test_an_attachment_must_be_as_right_as_the_file(desk, attached, passed):
    desk.expect(Sheet("out/a.xlsx", "S", [{"N": 1}]), Mail(to=ANN, attachments="out/a.xlsx"))
    desk.scene.write("out/a.xlsx", desk.scene.workbook({"S": attached}))
    desk.send(attachments=["out/a.xlsx"])
    desk.scene.write("out/a.xlsx", desk.scene.workbook({"S": [["N"], [1]]}))
    assert desk.grade().passed is passed


def test_a_forwarded_attachment(desk):
    number = desk.scene.add_mail(BOB, "Scan", "", attachments={"scan.pdf": b"%PDF"})
    desk.expect(Mail(to=ANN, attachments={"scan.pdf": b"%PDF"}))
    desk.call("emails", "forward_email", email_id=str(number), to=ANN)
    assert desk.grade().passed


def test_a_missing_attachment(desk):
    desk.scene.write("a.txt", "text")
    desk.expect(Mail(to=ANN, attachments="a.txt"))
    desk.send()
    assert "attachments: expected 'a.txt', found none" in desk.grade().explain()


def test_filing(desk):
    first, second, other = (desk.scene.add_mail(ANN, "Claim", "") for _ in range(3))
    desk.expect(Filed([first, second], "Claims 2026"))

    def move(number):
        desk.call("emails", "read_email", email_id=str(number))
        desk.call("emails", "move_email", email_id=str(number), target_folder="claims 2026")
        return desk.grade()

    desk.call("emails", "create_folder", folder_name="claims 2026")
    assert move(first).score == 0.5
    assert move(second).passed
    assert f"id={other}, subject='Claim' changed from folder_id=1" in move(other).explain()
