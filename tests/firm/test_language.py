"""What the firm writes reads back as what it did, and as nothing else."""

import re
from itertools import product
from random import Random

import pytest

from cowork_world._firm import events as e
from cowork_world._firm.acts import KINDS, SMALL_TALK
from cowork_world._firm.language.cases import CASES, declined
from cowork_world._firm.language.grammar import Speaker
from cowork_world._firm.language.phrasebook import phrasebook
from cowork_world._firm.language.reading import Reader, sentences
from cowork_world._firm.language.writing import Writer
from cowork_world._firm.store import world_at
from cowork_world._text import LANGUAGES

each_language = pytest.mark.parametrize("lang", LANGUAGES)


@pytest.fixture(scope="module")
def world():
    return world_at(None)


def messages(world):
    return [event for event in world.events if isinstance(event.what, e.Message)]


def text_of(writer, event):
    return " ".join(sentence for said in writer.message(event) for sentence in said)


def above(world, event):
    """The acts of the message that a reader sees it as following."""
    seq = event.seq - 1 if isinstance(event.what, e.Turn) else event.what.reply_to
    return () if seq is None else getattr(world.events[seq].what, "acts", ())


@each_language
@pytest.mark.parametrize("step", [23, pytest.param(1, marks=pytest.mark.slow)])
def test_a_message_reads_back_as_its_acts_and_in_one_way(world, lang, step):
    writer, reader = Writer(world, lang), Reader(world.spec, lang, world.records.matters)
    for event in messages(world)[::step]:
        text, where = text_of(writer, event), e.PRODUCTS[event.what.type]
        meant = [act for act in event.what.acts if act.kind not in SMALL_TALK]
        read = reader.acts(text, where, event.at.date(), event.by, above(world, event))
        assert read == meant, text
        for sentence in sentences(text):
            assert len(reader.readings(sentence.lower(), where)) <= 1, sentence


def idle_words(lang):
    """Each template of small talk and of a tail, spoken a few times by a man and by a woman."""
    book = phrasebook(lang)
    lists = [
        *(side for pairs in book.exchanges.values() for pair in pairs for side in pair),
        *book.after.values(),
        *(book.acts[kind] for kind in SMALL_TALK if kind in book.acts),
    ]
    speakers = [Speaker(book.rule, None, Random(n), female=n % 2 == 1) for n in range(6)]
    return {who.say([each]).lower() for options in lists for each in options for who in speakers}


@each_language
def test_small_talk_and_tails_read_as_no_act(world, lang):
    reader = Reader(world.spec, lang, world.records.matters)
    spoken = {sentence for text in idle_words(lang) for sentence in sentences(text)}
    assert [each for each in spoken if reader.readings(each, "chat")] == []


@each_language
def test_small_talk_and_tails_name_no_item_or_company(world, lang):
    spec, side = world.spec, LANGUAGES.index(lang)
    names = [name for _, kind in spec.vocabulary for name in kind.values()]
    names += spec.organisations.values()
    forms = {declined(name[side], case).lower() for name, case in product(names, CASES)}
    text = "\n".join(idle_words(lang))
    assert [
        x for x in forms if x in text and re.search(rf"(?<!\w){re.escape(x)}(?!\w)", text)
    ] == []


def test_both_languages_define_the_same():
    def outline(book):
        frames = {(frame, how) for frame, ways in book.frames.items() for how in ways}
        sections = (book.acts, book.own, book.brief, book.after, book.exchanges, book.words)
        return [frames, *map(set, sections), set(book._rules)]

    first, second = map(phrasebook, LANGUAGES)
    assert outline(first) == outline(second)
    assert {*first.acts, "ask", "remark", "retort"} == set(KINDS)
    assert set(first.after) <= set(KINDS)
