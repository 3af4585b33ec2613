"""The `youtube` and `youtube-transcript` servers: a video site, in the schema `youtube`."""

from cowork_servers._video.browsing import youtube
from cowork_servers._video.transcripts import youtube_transcript

__all__ = ["youtube", "youtube_transcript"]
