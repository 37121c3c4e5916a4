import pytest

from courtside.ui.kit.presses import KEYBOARD, Control, Guard, shortcut

COPY, NEXT = Control("copy-ana", "Copy for Ana"), Control("copy-bo", "Copy for Bo")
PACK = Control("pack", "Open a pack", once=True)
PLUS_1, PLUS_2 = Control("set-1", "+", repeats=True), Control("set-2", "+", repeats=True)
HERE, BESIDE, ELSEWHERE = (100, 100), (108, 95), (100, 160)


@pytest.mark.parametrize(
    ("first", "second", "spot", "after", "counts"),
    [
        (COPY, NEXT, BESIDE, 0.17, False),
        (COPY, COPY._replace(label="Copied"), HERE, 0.17, False),
        (COPY, PLUS_1, HERE, 0.17, False),
        (PLUS_1, NEXT, HERE, 0.17, False),
        (PACK, PACK, HERE, 0.17, False),
        (COPY, COPY, HERE, 0.17, True),
        (PLUS_1, PLUS_2, HERE, 0.05, True),
        (COPY, NEXT, ELSEWHERE, 0.05, True),
        (PACK, PACK, HERE, 0.45, True),
    ],
)
def test_a_second_press(first, second, spot, after, counts):
    guard = Guard()
    assert guard.admits(first, None, HERE, 10)
    assert guard.admits(second, None, spot, 10 + after) is counts


def test_the_same_button_is_another_control_in_the_next_round():
    guard = Guard()
    assert guard.admits(COPY, 6, HERE, 10)
    assert not guard.admits(COPY, 7, HERE, 10.2)


def test_enter_twice_is_a_double_press_unless_the_keyboard_has_moved():
    guard = Guard()
    assert guard.admits(COPY, None, KEYBOARD, 10)
    assert not guard.admits(NEXT, None, KEYBOARD, 10.1)
    guard.moved_on()
    assert guard.admits(NEXT, None, KEYBOARD, 10.2)


@pytest.mark.parametrize(
    ("control", "after", "counts"),
    [(NEXT, 0.1, False), (PACK, 0.1, False), (COPY, 0.1, True), (PLUS_1, 0.1, True), (NEXT, 0.45, True)],
)
def test_a_press_just_after_the_buzzer(control, after, counts):
    guard = Guard()
    guard.overtake(lambda action: action in (COPY.action, PACK.action), 10)
    assert guard.admits(control, None, HERE, 10 + after) is counts


@pytest.mark.parametrize(
    ("layout", "key", "code", "held", "meant"),
    [
        ("US", "z", "KeyZ", "ctrl", "Ctrl+z"),
        ("US", "Z", "KeyZ", "ctrl shift", "Ctrl+Shift+z"),
        ("US with Caps Lock", "W", "KeyW", "", "w"),
        ("US", "!", "Digit1", "shift", "!"),
        ("US", "ArrowLeft", "ArrowLeft", "", "ArrowLeft"),
        ("number pad", "3", "Numpad3", "", "3"),
        ("Russian", "я", "KeyZ", "ctrl", "Ctrl+z"),
        ("Russian", "з", "KeyP", "", "p"),
        ("Russian", "х", "BracketLeft", "", "["),
        ("Arabic", "لا", "KeyB", "", "b"),
        ("AZERTY", "&", "Digit1", "", "1"),
        ("AZERTY", "é", "Digit2", "", "2"),
        ("AZERTY", "1", "Digit1", "shift", "1"),
        ("AZERTY", "z", "KeyW", "ctrl", "Ctrl+z"),
        ("AZERTY", "Dead", "BracketLeft", "", "["),
        ("QWERTZ", "y", "KeyZ", "ctrl", "Ctrl+y"),
        ("Dvorak", ";", "KeyZ", "ctrl", "Ctrl+;"),
        ("Dvorak", "[", "Minus", "", "["),
    ],
)
def test_a_shortcut_is_the_same_on_any_layout(layout, key, code, held, meant):
    assert shortcut(key, code, ctrl="ctrl" in held, shift="shift" in held) == meant
