"""The sounds of a game, made with Web Audio so that there is nothing to download."""

from array import array
from functools import cache
from random import Random
from typing import Any

import js

from courtside.ui.kit.effects import Sound

_NOISE_RATE = 22_050
_SILENT = 0.0001


@cache
def _audio() -> Any:
    return js.AudioContext.new()


@cache
def _white_noise() -> Any:
    chance = Random(0).random
    second = _audio().createBuffer(1, _NOISE_RATE, _NOISE_RATE)
    second.getChannelData(0).assign(array("f", [2 * chance() - 1 for _ in range(_NOISE_RATE)]))
    return second


class _Voice:
    """A swell to `volume` over `rise` seconds, which has died away after `seconds`."""

    def __init__(
        self, at: float, seconds: float, volume: float, rise: float = 0.004, hold: float = 0
    ) -> None:
        self._at, self._end = at, at + seconds
        self._out = _audio().createGain()
        self._out.gain.setValueAtTime(0, at)
        self._out.gain.linearRampToValueAtTime(volume, at + rise)
        self._out.gain.setValueAtTime(volume, at + rise + hold)
        self._out.gain.exponentialRampToValueAtTime(_SILENT, self._end)
        self._out.connect(_audio().destination)

    def tone(self, shape: str, pitch: float, to: float) -> None:
        source, muffle = _audio().createOscillator(), _audio().createBiquadFilter()
        source.type, muffle.frequency.value = shape, 1800
        self._glide(source.frequency, pitch, to)
        self._play(source, muffle)

    def noise(self, pitch: float, to: float, narrowness: float) -> None:
        source, band = _audio().createBufferSource(), _audio().createBiquadFilter()
        source.buffer, source.loop = _white_noise(), True
        band.type, band.Q.value = "bandpass", narrowness
        self._glide(band.frequency, pitch, to)
        self._play(source, band)

    def _glide(self, frequency: Any, pitch: float, to: float) -> None:
        frequency.setValueAtTime(pitch, self._at)
        frequency.exponentialRampToValueAtTime(to, self._end)

    def _play(self, source: Any, through: Any) -> None:
        source.connect(through).connect(self._out)
        source.start(self._at)
        source.stop(self._end)


def play(sound: Sound) -> None:
    audio = _audio()
    if audio.state == "suspended":
        audio.resume()
    at = audio.currentTime + sound.delay
    match sound.noise:
        case "bounce":  # A thud, the slap on the floor, and the ring of the air inside the ball.
            _Voice(at, 0.25, 0.55).tone("sine", 190, 50)
            _Voice(at, 0.08, 0.35).noise(1100, 400, 1)
            _Voice(at, 0.3, 0.03).tone("sine", 960, 940)
        case "swish":
            _Voice(at, 0.55, 0.5, rise=0.07).noise(6500, 1800, 1.2)
        case "buzzer":  # Horns that are out of tune with each other, so that they beat.
            for pitch in (196, 200, 294):
                _Voice(at, 0.65, 0.07, rise=0.02, hold=0.45).tone("sawtooth", pitch, pitch)
        case "crowd":  # The two bands of an open "aah", falling as it tires.
            seconds, volume = 1.6 + 1.3 * sound.size, 0.25 + 0.15 * sound.size
            for pitch in (780, 1350):
                _Voice(at, seconds, volume, rise=0.3, hold=seconds / 4).noise(pitch, 0.75 * pitch, 2.5)
