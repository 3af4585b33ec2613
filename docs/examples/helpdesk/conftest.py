"""Adds the help desk's tables to the world, and offers its server to the tasks."""

from pathlib import Path

from server import helpdesk

SCHEMA = Path(__file__).with_name("schema.sql")
ENGINEERS = {"network": ("anna", "boris"), "storage": ("dina", "egor"), "mail": ("inna", "lev")}
CUSTOMERS = ("Alder", "Birch", "Cedar", "Rowan")


def pytest_cowork_seed(connection):
    """Runs once. Every episode starts from a copy of the result."""
    connection.execute(SCHEMA.read_text(encoding="utf-8"))
    for topic, logins in ENGINEERS.items():
        for login in logins:
            connection.execute(
                "INSERT INTO helpdesk.engineers VALUES (%s, %s, %s)",
                [login, topic, login == logins[0]],
            )
    topics = list(ENGINEERS)
    for number in range(1, 25):
        customer, topic = CUSTOMERS[number % 4], topics[number % 3]
        connection.execute(
            "INSERT INTO helpdesk.tickets VALUES (%s, %s, %s, 'closed', %s, %s)",
            [number, customer, topic, number * 37 % 90, ENGINEERS[topic][number % 2]],
        )


def pytest_cowork_seed_inputs():
    """The cached world is built again when the schema changes, as it is when this file does."""
    return [SCHEMA]


def pytest_cowork_servers():
    return {"helpdesk": helpdesk}
