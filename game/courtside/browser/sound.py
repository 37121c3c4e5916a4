"""Beeps, made on the spot so that there is nothing to download."""

from functools import cache
from typing import Any

import js


@cache
def _audio() -> Any:
    return js.AudioContext.new()


def beep(pitch: int, seconds: float) -> None:
    audio = _audio()
    if audio.state == "suspended":
        audio.resume()
    tone, volume = audio.createOscillator(), audio.createGain()
    tone.type = "square"
    tone.frequency.value = pitch
    volume.gain.setValueAtTime(0.06, audio.currentTime)
    volume.gain.exponentialRampToValueAtTime(0.005, audio.currentTime + seconds)
    tone.connect(volume).connect(audio.destination)
    tone.start()
    tone.stop(audio.currentTime + seconds)
