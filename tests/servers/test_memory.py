import json

import pytest

ANN = {"name": "Ann", "entityType": "person", "observations": ["Любит ёлки", "Works in Kazan"]}
BOB = {"name": "Bob", "entityType": "person", "observations": []}
DESK = {"name": "Desk", "entityType": "thing", "observations": ["Made in Kazan"]}
KNOWS = {"from": "Ann", "to": "Bob", "relationType": "knows"}
OWNS = {"from": "Bob", "to": "Desk", "relationType": "owns"}


@pytest.fixture
def file(workspace):
    (workspace / "memory").mkdir()
    return workspace / "memory" / "memory.json"


@pytest.fixture
def memory(connect):
    memory = connect("memory")
    memory.create_entities(entities=[ANN, BOB, DESK])
    memory.create_relations(relations=[KNOWS, OWNS])
    return memory


def test_the_graph_is_one_json_document_in_the_workspace(memory, workspace):
    text = (workspace / "memory" / "memory.json").read_text(encoding="utf-8")
    graph = {"entities": [ANN, BOB, DESK], "relations": [KNOWS, OWNS]}
    assert json.loads(text) == graph == memory.read_graph()
    assert "ёлки" in text


def test_nothing_is_stored_twice(memory):
    eve = BOB | {"name": "Eve"}
    result = memory.create_entities(entities=[ANN | {"observations": []}, eve, eve])
    assert result == {"created": ["Eve"], "existing": ["Ann", "Eve"]}
    assert memory.create_relations(relations=[KNOWS]) == {"created": []}
    memory.add_observations(
        observations=[{"entityName": "Ann", "contents": ["Works in Kazan", "x", "x"]}]
    )
    [ann] = memory.open_nodes(names=["Ann"])["entities"]
    assert ann["observations"] == [*ANN["observations"], "x"]


def test_finding(memory):
    assert memory.search_nodes(query="KAZAN")["entities"] == [ANN, DESK]
    assert memory.search_nodes(query="елки person") == {"entities": [ANN], "relations": [KNOWS]}
    assert memory.open_nodes(names=["Bob"]) == {"entities": [BOB], "relations": [KNOWS, OWNS]}


def test_forgetting(memory):
    memory.delete_observations(deletions=[{"entityName": "Ann", "observations": ["Любит ёлки"]}])
    memory.delete_relations(relations=[KNOWS])
    assert memory.read_graph()["relations"] == [OWNS]
    memory.delete_entities(entityNames=["Desk"])
    ann = ANN | {"observations": ["Works in Kazan"]}
    assert memory.read_graph() == {"entities": [ann, BOB], "relations": []}


def test_a_call_with_one_mistake_changes_nothing(memory):
    before = memory.read_graph()
    additions = [{"entityName": name, "contents": ["x"]} for name in ("Ann", "Eve")]
    assert "Choose from: Ann, Bob" in memory.refuses("add_observations", observations=additions)
    assert "no entity 'Eve'" in memory.refuses("create_relations", relations=[OWNS | {"to": "Eve"}])
    assert "no entity" in memory.refuses("delete_entities", entityNames=["Ann", "Eve"])
    unknown = KNOWS | {"relationType": "likes"}
    assert "no relation" in memory.refuses("delete_relations", relations=[OWNS, unknown])
    deletion = {"entityName": "Ann", "observations": ["Works in Kazan", "x"]}
    assert "no observation 'x'" in memory.refuses("delete_observations", deletions=[deletion])
    assert memory.read_graph() == before


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("", {}),
        ('{"notes": [1]}', {"notes": [1]}),
        (json.dumps({"type": "entity"} | BOB), {"entities": [BOB]}),
        ('{"entities": [{"name": "Bob", "type": "person"}]}', {"entities": [BOB]}),
        (
            "\n\n".join(map(json.dumps, [{"type": "entity"} | BOB, {"type": "relation"} | KNOWS])),
            {"entities": [BOB], "relations": [KNOWS]},
        ),
    ],
)
def test_a_file_that_a_task_brings_is_kept(connect, file, text, kept):
    file.write_text(text)
    connect("memory").create_entities(entities=[DESK])
    entities = [*kept.get("entities", []), DESK]
    assert json.loads(file.read_bytes()) == {"relations": []} | kept | {"entities": entities}


@pytest.mark.parametrize(
    "text", ["{", "[1]", '{"entities": 1}', pytest.param("[" * 100_000, id="deep")]
)
def test_a_broken_file_is_reported_and_left_alone(connect, file, text):
    file.write_text(text)
    assert "Mend or empty" in connect("memory").refuses("create_entities", entities=[DESK])
    assert file.read_text() == text
