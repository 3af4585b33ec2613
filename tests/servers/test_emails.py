import json

import pytest
from psycopg.types.json import Jsonb

TABLES = ("folders", "messages", "attachments", "sent_log", "drafts")


class Mailbox:
    """The tables behind the server."""

    def __init__(self, database):
        self.query = database.query

    def receive(self, files=(), **columns):
        [count] = self.query("SELECT count(*) FROM email.messages")
        columns = {
            "folder_id": 1,
            "message_id": f"<{count['count']}@acme.com>",
            "from_addr": "Boris Orlov <boris@acme.com>",
            "to_addr": ["anna@firm.com"],
            "subject": "Invoice",
            "body_text": "Please pay.",
            "date": "2026-03-09 12:30+03",
        } | columns
        lists = ("to_addr", "cc_addr", "bcc_addr")
        [row] = self.query(
            f"INSERT INTO email.messages ({', '.join(columns)}) "
            f"VALUES ({', '.join(['%s'] * len(columns))}) RETURNING id",
            [Jsonb(value) if name in lists else value for name, value in columns.items()],
        )
        for name, content in dict(files).items():
            self.query(
                "INSERT INTO email.attachments (message_id, filename, content) VALUES (%s, %s, %s)",
                [row["id"], name, content],
            )
        return str(row["id"])

    def rows(self, table):
        return self.query(f"SELECT * FROM email.{table} ORDER BY id")

    def everything(self):
        return {table: self.rows(table) for table in TABLES}

    def last_sent(self):
        sent = "SELECT m.* FROM email.sent_log s JOIN email.messages m ON m.id = s.message_id"
        return self.query(f"{sent} ORDER BY s.id")[-1]

    def files(self, message):
        rows = [row for row in self.rows("attachments") if row["message_id"] == message["id"]]
        return {row["filename"]: row["content"] for row in rows}


@pytest.fixture
def box(database):
    database.query(
        "INSERT INTO email.account_config (email, name) "
        "VALUES ('anna@firm.com', 'Anna Belova'), ('second@firm.com', 'Second')"
    )
    return Mailbox(database)


@pytest.fixture
def mail(connect, database):
    return connect("emails", database)


def ids(listing):
    return [email["id"] for email in listing["emails"]]


def test_send_stores_one_message_and_one_log_row(mail, box, database, workspace):
    (workspace / "out").mkdir()
    (workspace / "out/отчёт.csv").write_bytes(b"\x00\xff")
    result = mail.send_email(
        to='"Orlov, Boris" <boris@acme.com>; vera@acme.com, BORIS@acme.com,',
        cc="Глеб <gleb@acme.com>",
        bcc="o'neil@acme.com",
        subject="Отчёт",
        body="100%s",
        html_body="<b>Hi</b>",
        attachments=["out/отчёт.csv"],
    )
    [row], [log] = box.rows("messages"), box.rows("sent_log")
    expected = {
        "id": int(result["id"]),
        "folder_id": 2,
        "from_addr": "Anna Belova <anna@firm.com>",
        "to_addr": ["boris@acme.com", "vera@acme.com"],
        "cc_addr": ["gleb@acme.com"],
        "bcc_addr": ["o'neil@acme.com"],
        "subject": "Отчёт",
        "body_text": "100%s",
        "body_html": "<b>Hi</b>",
        "date": database.now,
        "is_read": True,
    }
    assert {key: row[key] for key in expected} == expected
    assert (log["message_id"], log["sent_at"]) == (row["id"], database.now)
    assert box.files(row) == {"отчёт.csv": b"\x00\xff"}


def test_sender(mail, box):
    assert mail.check_connection()["email"] == "anna@firm.com"
    mail.send_email(to="b@acme.com", subject="", body="", from_addr="Desk <desk@firm.com>")
    assert box.last_sent()["from_addr"] == "Desk <desk@firm.com>"
    box.query("DELETE FROM email.account_config")
    mail.send_email(to="b@acme.com", subject="", body="")
    assert box.last_sent()["from_addr"] == "PG Email User <user@example.com>"


def test_message_ids_are_fresh_and_repeat_between_runs(connect, pool, blueprint):
    def run():
        with pool.clone(blueprint) as database:
            mail = connect("emails", database)
            for _ in range(2):
                sent = mail.send_email(to="b@acme.com", subject="Hi", body="Hi")["id"]
                yield mail.get_email_headers(email_id=sent)["message_id"]
                mail.delete_email(email_id=sent)

    first, second = run()
    assert first != second
    assert list(run()) == [first, second]


def test_a_refused_send_stores_nothing(mail, box, workspace):
    (workspace / "a.txt").write_text("a")
    for name in ("big", "large"):
        with (workspace / name).open("wb") as file:
            file.truncate(17 * 2**20)
    before = box.everything()
    for fault, message in [
        ({"to": " , "}, "no recipient"),
        ({"to": "Boris"}, "not an email address"),
        ({"to": "a@acme.com b@acme.com"}, "not an email address"),
        ({"to": "a@acme.com Boris <b@acme.com>"}, "not an email address"),
        ({"cc": "b@acme.com."}, "not an email address"),
        ({"bcc": "a@acme.com,\nb@acme.com"}, "line break"),
        ({"from_addr": "a@firm.com, b@firm.com"}, "not an email address"),
        ({"subject": "Hi\r\nBcc: c@acme.com"}, "line break"),
        ({"subject": "Hi\u2028there"}, "line break"),
        ({"subject": "x" * 999}, "limit is 998"),
        ({"to": "a@b.cd," * 501}, "limit is 500"),
        ({"body": "x" * 1_000_001}, "1,000,000"),
        ({"attachments": ["a.txt", "b.txt"]}, "does not exist"),
        ({"attachments": ["../a.txt"]}, "outside the workspace"),
        ({"attachments": ["a.txt", "./a.txt"]}, "Two attachments"),
        ({"attachments": ["big", "large"]}, "may total"),
    ]:
        arguments = {"to": "b@acme.com", "subject": "Hi", "body": "Hi"} | fault
        assert message in mail.refuses("send_email", **arguments)
    assert box.everything() == before


def test_reply_quotes_and_threads(mail, box):
    original = box.receive(body_text="One\r\n\r\nTwo", cc_addr=["v@acme.com"], files={"a": b"a"})
    mail.reply_email(email_id=original, body="Paid.", html_body="<p>Paid.</p>", bcc="x@firm.com")
    reply = box.last_sent()
    assert reply["body_text"] == (
        "Paid.\n\nOn 2026-03-09 12:30+03:00, Boris Orlov <boris@acme.com> wrote:\n> One\n> \n> Two"
    )
    assert (reply["subject"], reply["body_html"]) == ("Re: Invoice", "<p>Paid.</p>")
    assert (reply["to_addr"], reply["cc_addr"]) == (["boris@acme.com"], [])
    assert reply["bcc_addr"] == ["x@firm.com"]
    assert reply["in_reply_to"] == reply["references_header"] == "<0@acme.com>"
    assert box.files(reply) == {}
    mail.reply_email(email_id=str(reply["id"]), body="Again.")
    assert box.last_sent()["subject"] == "Re: Invoice"
    assert box.last_sent()["references_header"] == f"<0@acme.com> {reply['message_id']}"


def test_whom_a_reply_goes_to(mail, box):
    def reply(email_id, **options):
        mail.reply_email(email_id=email_id, body="Yes", **options)
        return box.last_sent()["to_addr"], box.last_sent()["cc_addr"]

    received = box.receive(
        to_addr=["Anna <ANNA@firm.com>", "v@acme.com"],
        cc_addr="g@acme.com, boris@acme.com",
        bcc_addr=["hidden@acme.com"],
    )
    assert reply(received, reply_all=True, cc="n@firm.com") == (
        ["boris@acme.com"],
        ["v@acme.com", "g@acme.com", "n@firm.com"],
    )
    own = box.receive(
        from_addr="anna@firm.com", to_addr=["v@acme.com", "anna@firm.com"], cc_addr=["g@acme.com"]
    )
    assert reply(own) == (["v@acme.com"], [])
    assert reply(own, reply_all=True) == (["v@acme.com"], ["g@acme.com"])
    as_desk = mail.send_email(to="v@acme.com", subject="", body="", from_addr="desk@firm.com")
    assert reply(as_desk["id"]) == (["v@acme.com"], [])
    assert reply(box.receive(from_addr="anna@firm.com")) == (["anna@firm.com"], [])


def test_forward_keeps_attachments_and_hides_bcc(mail, box):
    original = box.receive(cc_addr=["v@acme.com"], bcc_addr=["h@acme.com"], files={"a.pdf": b"%"})
    mail.forward_email(email_id=original, to="g@firm.com", cc="n@firm.com", body="See below.")
    forward = box.last_sent()
    assert forward["body_text"] == (
        "See below.\n\n---------- Forwarded message ----------\n"
        "From: Boris Orlov <boris@acme.com>\nDate: 2026-03-09 12:30+03:00\nSubject: Invoice\n"
        "To: anna@firm.com\nCc: v@acme.com\n\nPlease pay."
    )
    assert (forward["to_addr"], forward["cc_addr"]) == (["g@firm.com"], ["n@firm.com"])
    assert (forward["subject"], forward["body_html"]) == ("Fwd: Invoice", None)
    assert box.files(forward) == {"a.pdf": b"%"}


def test_listing_is_newest_first_and_paged(mail, box):
    new = box.receive(date="2026-03-10 05:00Z", is_important=True, files={"a": b""})
    old = [box.receive(body_text="word\n" * 100) for _ in range(21)]
    box.receive(folder_id=4)
    listing = mail.get_emails()
    assert (listing["total"], listing["remaining"]) == (22, 2)
    assert listing["emails"][0] == {
        "id": new,
        "date": "2026-03-10T08:00:00+03:00",
        "from": "Boris Orlov <boris@acme.com>",
        "to": ["anna@firm.com"],
        "subject": "Invoice",
        "flags": ["unread", "important"],
        "has_attachments": True,
        "preview": "Please pay.",
    }
    assert listing["emails"][1]["preview"] == "word " * 24 + "…"
    assert ids(mail.get_emails(folder="inbox", page=2)) == [old[1], old[0]]
    assert mail.get_emails(page_size=500)["page_size"] == 50
    assert "Choose from: INBOX" in mail.refuses("get_emails", folder="Inbx")


def test_reading_sets_only_is_read(mail, box):
    email_id = box.receive(body_html="<p>Please pay.</p>", files={"a.pdf": b"123"})
    expected = box.everything()
    assert mail.get_email_headers(email_id=email_id)["flags"] == ["unread"]
    assert box.everything() == expected
    email = mail.read_email(email_id=email_id)
    assert (email["body"], email["html_body"]) == ("Please pay.", "<p>Please pay.</p>")
    assert [(a["filename"], a["size"]) for a in email["attachments"]] == [("a.pdf", 3)]
    expected["messages"][0]["is_read"] = True
    assert box.everything() == expected


def test_rows_with_nulls_and_other_shapes(mail, box):
    columns = ("message_id", "from_addr", "to_addr", "subject", "body_text", "date", "is_read")
    empty = box.receive(**dict.fromkeys(columns))
    odd = box.receive(
        from_addr="Orlov, Boris <boris@acme.com>",
        to_addr="anna@firm.com; V <v@acme.com>",
        subject="Two\r\n lines",
        body_text=None,
        body_html="<p>Tom &amp; Co</p>",
    )
    assert ids(mail.get_emails()) == [odd, empty]
    assert ids(mail.search_emails(query="tom")) == [odd]
    assert mail.get_unread_count() == {"unread": 2}
    assert mail.read_email(email_id=empty)["to"] == []
    assert mail.read_email(email_id=odd)["to"] == ["anna@firm.com", "V <v@acme.com>"]
    assert "no address to reply to" in mail.refuses("reply_email", email_id=empty, body="Hi")
    assert mail.forward_email(email_id=empty, to="v@acme.com")["subject"] == "Fwd:"
    reply = mail.reply_email(email_id=odd, body="Hi")
    assert (reply["to"], reply["subject"]) == (["boris@acme.com"], "Re: Two lines")
    assert box.last_sent()["body_text"].endswith("> Tom & Co")


def test_search(mail, box):
    russian = box.receive(subject="СЧЁТ №INV-2026-0042", body_text="Сумма: 1234.50, срочно!")
    english = box.receive(from_addr="Vera <v.lis@nord.org>", body_text="INV-2026-0043 of 0042")
    trashed = box.receive(folder_id=4, subject="Счет")
    for query, found in {
        "счет": [russian],
        "Счёт СРОЧНО": [russian],
        "счет invoice": [],
        "сроч": [russian],
        "рочно": [],
        "inv-2026-0042": [russian],
        "INV-2026-004": [],
        "0042": [english, russian],
        "1234.50": [russian],
        "orlov": [russian],
        "v.lis@nord.org": [english],
        "nord.org invoice": [english],
    }.items():
        assert ids(mail.search_emails(query=query)) == found, query
    assert ids(mail.search_emails(query="счёт", folder="trash")) == [trashed]
    assert ids(mail.search_emails(query="0042", page=2, page_size=1)) == [russian]
    assert "no word" in mail.refuses("search_emails", query="* %")


def test_mark_move_and_delete(mail, box):
    a, b, c = box.receive(files={"a": b"a"}), box.receive(), box.receive()
    for on, off in [("read", "unread"), ("important", "not_important"), ("flagged", "not_flagged")]:
        mail.mark_emails(email_ids=[a, b], status=on)
        mail.mark_emails(email_ids=[b], status=off)
        assert [row[f"is_{on}"] for row in box.rows("messages")] == [True, False, False]
    assert (
        mail.move_emails(email_ids=[a, b, b], target_folder="trash") == "Moved 2 emails to Trash."
    )
    mail.move_email(email_id=b, target_folder="Drafts")
    assert [row["folder_id"] for row in box.rows("messages")] == [4, 3, 1]
    mail.delete_email(email_id=a)
    assert (len(box.rows("messages")), box.rows("attachments")) == (2, [])
    mail.delete_emails(email_ids=[b, c])
    assert box.rows("messages") == []


def test_batches_are_all_or_nothing(mail, box):
    good = box.receive()
    before = box.everything()
    for tool, rest in {
        "mark_emails": {"status": "read"},
        "move_emails": {"target_folder": "Trash"},
        "delete_emails": {},
    }.items():
        for bad in ("99", "one", "9" * 5000):
            assert "no email with id" in mail.refuses(tool, email_ids=[good, bad], **rest)
        assert "from 1 to 1,000" in mail.refuses(tool, email_ids=[], **rest)
    assert "Choose from: read" in mail.refuses("mark_emails", email_ids=[good], status="seen")
    assert "no folder" in mail.refuses("move_email", email_id=good, target_folder="New")
    assert box.everything() == before


def test_folders_and_counts(mail, box):
    mail.create_folder(folder_name=" Архив ")
    assert "already exists" in mail.refuses("create_folder", folder_name="АРХИВ")
    assert "empty" in mail.refuses("create_folder", folder_name=" ")
    box.receive()
    box.receive(is_read=True)
    filed = box.receive()
    mail.move_email(email_id=filed, target_folder="архив")
    inbox, *_, archive = mail.get_folders()
    assert inbox == {"name": "INBOX", "total": 2, "unread": 1}
    assert mail.get_mailbox_stats()["total"] == 3
    assert mail.get_mailbox_stats(folder_name="архив")["folders"] == [archive]
    assert mail.get_unread_count() == {"unread": 2}
    assert mail.get_unread_count(folder_name="inbox") == {"unread": 1}
    assert {(row["message_count"], row["unread_count"]) for row in box.rows("folders")} == {(0, 0)}
    assert "standard folder" in mail.refuses("delete_folder", folder_name="trash")
    assert "holds 1 email" in mail.refuses("delete_folder", folder_name="Архив")
    mail.delete_email(email_id=filed)
    mail.delete_folder(folder_name="Архив")
    assert len(box.rows("folders")) == 4


def test_drafts(mail, box, database):
    first = mail.save_draft(subject="Plan", body="One", to="B <b@acme.com>", cc="v@acme.com")["id"]
    second = mail.save_draft(subject="Other", body="")["id"]
    mail.update_draft(draft_id=first, body="Two", cc="")
    row = box.rows("drafts")[0]
    assert (row["subject"], row["body_text"], row["updated_at"]) == ("Plan", "Two", database.now)
    assert (row["to_addr"], row["cc_addr"], row["bcc_addr"]) == (["b@acme.com"], [], [])
    assert row["from_addr"] == "Anna Belova <anna@firm.com>"
    assert [draft["id"] for draft in mail.get_drafts()["drafts"]] == [second, first]
    assert "not an email address" in mail.refuses("update_draft", draft_id=first, to="B")
    assert "at least one" in mail.refuses("update_draft", draft_id=first)
    assert "line break" in mail.refuses("save_draft", subject="a\nb", body="")
    mail.delete_draft(draft_id=first)
    assert "no draft" in mail.refuses("delete_draft", draft_id=first)
    assert "no draft" in mail.refuses("update_draft", draft_id="x", body="")
    assert [row["subject"] for row in box.rows("drafts")] == ["Other"]
    assert box.rows("messages") == []


def test_download_never_overwrites(mail, box, workspace):
    def download(email_id, name):
        return mail.download_attachment(email_id=email_id, attachment_filename=name)["path"]

    first = box.receive(files={"a.csv": b"1", "..": b"dots", "lost": None})
    second = box.receive(files={"..\\in/../a.csv": b"2"})
    for _ in range(2):
        assert download(first, "A.CSV") == "a.csv"
        assert download(second, "..\\in/../a.csv") == "a (2).csv"
    assert download(first, "..") == "attachment"
    for name, message in {"b.csv": "Choose from: a.csv", "lost": "not its contents"}.items():
        assert message in mail.refuses(
            "download_attachment", email_id=first, attachment_filename=name
        )
    files = {path.name: path.read_bytes() for path in workspace.iterdir()}
    assert files == {"a.csv": b"1", "a (2).csv": b"2", "attachment": b"dots"}


def test_export_chooses_folders(mail, box, workspace):
    def exported(**options):
        path = mail.export_emails(**options)["path"]
        return ids(json.loads((workspace / path).read_bytes()))

    a, b, trashed = box.receive(), box.receive(), box.receive(folder_id=4)
    assert exported() == [b, a]
    assert exported(folder="Trash", export_path="out/trash.json") == [trashed]
    assert exported(export_all_folders=True, max_emails=2) == [trashed, b]
    assert "1 or more" in mail.refuses("export_emails", max_emails=-1)


def test_import_restores_an_export(mail, box):
    mail.create_folder(folder_name="Old")
    email_id = box.receive(subject="Счёт", is_flagged=True, files={"a.bin": b"\x00\xfb\xff"})
    mail.move_email(email_id=email_id, target_folder="Old")
    original = mail.read_email(email_id=email_id)
    path = mail.export_emails(folder="Old")["path"]
    assert mail.import_emails(import_path=path) == {"imported": 0, "already_present": 1}
    mail.delete_email(email_id=email_id)
    mail.delete_folder(folder_name="Old")
    for options, folder in [
        ({}, "Old"),
        ({"preserve_folders": False}, "INBOX"),
        ({"target_folder": "sent"}, "Sent"),
    ]:
        mail.import_emails(import_path=path, **options)
        [row] = box.rows("messages")
        email_id = str(row["id"])
        assert mail.read_email(email_id=email_id) == original | {"id": email_id, "folder": folder}
        assert (box.files(row), box.rows("sent_log")) == ({"a.bin": b"\x00\xfb\xff"}, [])
        mail.delete_email(email_id=email_id)


def test_a_faulty_import_adds_nothing(mail, box, workspace):
    good = {"from_addr": "b@acme.com", "subject": "Hi", "folder": "New"}
    before = box.everything()
    for fault, message in [
        ({"date": "soon"}, "emails.1.date"),
        ({"date": "0001-01-01T00:00:00+12:00"}, "years 1900"),
        ({"to_addr": ["nobody"]}, "not an email address"),
        ({"body_text": "\0"}, "cannot be stored"),
        ({"attachments": [{"filename": "a", "content": "a"}]}, "Base64"),
    ]:
        (workspace / "in.json").write_text(json.dumps({"emails": [good, good | fault]}))
        assert message in mail.refuses("import_emails", import_path="in.json")
    (workspace / "in.json").write_text("[" * 100_000)
    assert "not in the format" in mail.refuses("import_emails", import_path="in.json")
    assert box.everything() == before
