"""How the agent's audio is published. It imports little, since the hold player needs it."""

from livekit import rtc

# From about here Opus leaves its speech coder for its general one, which takes a third of the CPU. It goes
# back while packets to the server are being lost, as only the speech coder has forward error correction.
BITRATE = 72_000


def track_options() -> rtc.TrackPublishOptions:
    options = rtc.TrackPublishOptions(source=rtc.TrackSource.SOURCE_MICROPHONE)
    options.audio_encoding.max_bitrate = BITRATE
    return options
