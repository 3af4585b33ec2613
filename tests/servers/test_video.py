"""The video site's two servers. The schema has no column but those that they may rely on."""

import pytest

from cowork_db import Blueprint, schema_sql
from cowork_servers._video import transcripts

ROWS = """
    ALTER TABLE youtube.videos ADD thumbnail_url text DEFAULT 'a.jpg';
    INSERT INTO youtube.channels VALUES
        ('UC1', 'Desk', 'Reviews', '@desk', '2020-01-01', 900, 77, 5000, 'UU1');
    INSERT INTO youtube.videos VALUES
        ('aa', 'Printer test', 'Fast', 'UC1', 'Desk', '2025-01-01', 'PT1M', 10, 2, 1, '{laser}'),
        ('AA', 'Ёлка', 'A printer', 'UC1', 'Desk', '2025-03-01', 'PT2M', 20, NULL, 0, NULL),
        ('b-b', 'Chair', '100% mesh', 'UC1', 'Desk', '2025-02-01', 'PT3M', 30, 5, 3, '{mesh}');
    INSERT INTO youtube.playlists VALUES
        ('PL1', 'Best tests', 'Of the year', 'UC1', '2025-04-01', 9),
        ('PL2', 'Old', 'Tests too', 'UC1', '2024-04-01', 0);
    INSERT INTO youtube.playlist_items (playlist_id, video_id, position)
        VALUES ('PL1', 'aa', 1), ('PL1', 'b-b', 0);
    INSERT INTO youtube.transcripts VALUES
        ('aa', 'en-GB', 'Printer test', NULL,
         '[{"text": "One", "start": 0, "duration": 1.5}, {"text": "Two", "start": 2, "duration": 1},
           {"text": "Three", "start": 4, "duration": 1}]'),
        ('aa', 'de', 'Printer test', NULL, '[{"text": "Eins", "start": 0, "duration": 1}]'),
        ('AA', 'ru', 'Ёлка', 'Без времени', NULL);
"""


@pytest.fixture(scope="module")
def site(pool, blueprint):
    filled = Blueprint(ROWS, blueprint.now, lambda db: db.execute(schema_sql("youtube") + ROWS))
    with pool.clone(filled) as database:
        yield database


@pytest.fixture
def youtube(connect, site):
    return connect("youtube", site)


@pytest.fixture
def reader(connect, site):
    return connect("youtube-transcript", site)


def ids(page):
    return [item.get("id") or item["contentDetails"]["videoId"] for item in page["items"]]


def test_a_video_and_its_parts(youtube):
    video = youtube.videos_getVideo(videoId="aa")
    assert video["snippet"] == {
        "title": "Printer test",
        "description": "Fast",
        "channelId": "UC1",
        "channelTitle": "Desk",
        "publishedAt": "2025-01-01T00:00:00+03:00",
        "tags": ["laser"],
        "thumbnailUrl": "a.jpg",
    }
    assert video["contentDetails"] == {"duration": "PT1M"}
    assert youtube.videos_getVideo(videoId="AA", parts=["statistics"]) == {
        "id": "AA",
        "statistics": {"viewCount": 20, "likeCount": None, "commentCount": 0},
    }
    assert "contentDetails" in youtube.refuses("videos_getVideo", videoId="aa", parts=["x"])
    assert "letter case" in youtube.refuses("videos_getVideo", videoId="Aa")


def test_searching_videos(youtube):
    for query, expected in {
        "PRINTER": ["aa", "AA"],
        "desk": ["b-b", "AA", "aa"],
        "fast #laser": ["aa"],
        "елка": ["AA"],
        "%": ["b-b"],
        "printer mesh": [],
    }.items():
        assert ids(youtube.videos_searchVideos(query=query)) == expected, query
    second = youtube.videos_searchVideos(query="desk", maxResults=1, page=2)
    assert (ids(second), second["total"], second["remaining"]) == (["AA"], 3, 1)
    assert "32 words" in youtube.refuses("videos_searchVideos", query="a " * 33)


def test_a_channel_counts_the_videos_that_it_has(youtube):
    channel = youtube.channels_getChannel(channelId="UC1")
    assert channel["statistics"] == {"subscriberCount": 900, "viewCount": 5000, "videoCount": 3}
    assert youtube.channels_getChannel(channelId="@Desk") == channel
    assert "no channel" in youtube.refuses("channels_listVideos", channelId="UC2")


def test_paging_through_a_channel(youtube):
    assert ids(youtube.channels_listVideos(channelId="UC1")) == ["AA", "b-b", "aa"]
    assert ids(youtube.channels_listVideos(channelId="UC1", sortOrder="oldest"))[0] == "aa"
    first = youtube.channels_listVideos(channelId="UC1", sortOrder="popular", maxResults=2)
    assert (ids(first), first["remaining"]) == (["b-b", "AA"], 1)
    second = youtube.channels_navigateList(listId=first["listId"], page=2)
    assert (ids(second), second["remaining"]) == (["aa"], 0)
    assert "channels_listVideos" in youtube.refuses("channels_navigateList", listId="x", page=1)


def test_playlists(youtube):
    playlist = youtube.playlists_getPlaylist(playlistId="PL1")
    assert (playlist["snippet"]["title"], playlist["contentDetails"]) == (
        *("Best tests", {"itemCount": 2}),
    )
    first = youtube.playlists_getPlaylistItems(playlistId="PL1", maxResults=1)
    assert (ids(first), first["total"]) == (["b-b"], 2)
    assert ids(youtube.playlists_getPlaylistItems(playlistId="PL1", maxResults=1, page=2)) == ["aa"]
    assert youtube.playlists_searchPlaylists(query="year tests")["items"] == [playlist]
    assert ids(youtube.playlists_searchPlaylists(query="tests", maxResults=1, page=2)) == ["PL2"]
    assert "no playlist" in youtube.refuses("playlists_getPlaylistItems", playlistId="PL3")


def test_a_channels_uploads_are_a_playlist(youtube):
    related = youtube.channels_getChannel(channelId="UC1")["contentDetails"]["relatedPlaylists"]
    uploads = {"playlistId": related["uploads"]}
    assert youtube.playlists_getPlaylist(**uploads)["contentDetails"] == {"itemCount": 3}
    assert ids(youtube.playlists_getPlaylistItems(**uploads)) == ["AA", "b-b", "aa"]


def test_a_transcript_names_the_language_that_it_is_in(youtube):
    assert youtube.transcripts_getTranscript(videoId="aa", language="de") == {
        "videoId": "aa",
        "language": "de",
        "availableLanguages": ["de", "en-GB"],
        "transcript": [{"text": "Eins", "start": 0, "duration": 1}],
    }
    assert youtube.transcripts_getTranscript(videoId="aa")["language"] == "en-GB"
    assert youtube.transcripts_getTranscript(videoId="AA", language="en")["language"] == "ru"
    assert "has no transcript" in youtube.refuses("transcripts_getTranscript", videoId="b-b")


def test_every_form_of_a_videos_address(reader):
    for url in (
        *("aa", "https://www.youtube.com/watch?t=5&v=aa&list=PL1", "youtu.be/aa?t=1"),
        "https://video.example/shorts/aa",
    ):
        assert reader.get_transcript(url=url)["transcript"] == "One\nTwo\nThree"
    assert reader.get_transcript(url="aa", lang="de")["transcript"] == "Eins"
    assert reader.get_transcript(url="AA")["transcript"] == "Без времени"
    assert "no video" in reader.refuses("get_transcript", url="https://video.example/")


def test_paging_through_a_transcript(reader, monkeypatch):
    monkeypatch.setattr(transcripts, "PAGE_CHARACTERS", 8)
    first = reader.get_transcript(url="aa")
    assert (first["transcript"], first["remaining_snippets"]) == ("One\nTwo", 1)
    assert list(first)[-1] == "transcript"
    last = reader.get_transcript(url="aa", next_cursor=first["next_cursor"])
    assert (last["transcript"], last["next_cursor"]) == ("Three", None)
    timed = reader.get_timed_transcript(url="aa", next_cursor="1")
    assert timed["snippets"] == [{"text": "Two", "start": 2, "duration": 1}]
    assert timed["next_cursor"] == "2"
    assert "no cursor" in reader.refuses("get_timed_transcript", url="aa", next_cursor="3")


def test_video_info(reader):
    assert reader.get_video_info(url="youtu.be/b-b") == {
        "video_id": "b-b",
        "title": "Chair",
        "description": "100% mesh",
        "duration": "PT3M",
        "uploader": "Desk",
        "upload_date": "2025-02-01T00:00:00+03:00",
        "languages": [],
    }
