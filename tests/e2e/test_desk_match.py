"""A real match at the host's desk: pasted orders in, messages out, and nothing lost on the way."""

import csv
import io
import json
import struct
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from courtside.blacktop.hosting.record import Record
from courtside.blacktop.hosting.sample import sample_match
from courtside.blacktop.rules.orders import Action
from tests.e2e.desk import (
    NAMES,
    box,
    close_dialog,
    copied,
    copy_button,
    dialog,
    downloaded,
    name_players,
    onward,
    paste,
    press,
    resolve,
    row,
    saved_matches,
    saved_record,
    tool,
)
from tests.e2e.driving import check_screen, fill_storage, go, reload

ZONE = "Asia/Kolkata"
REFUSE_CLIPBOARD = (
    "navigator.clipboard.writeText = () => Promise.reject(new DOMException('no', 'NotAllowedError'))"
)
WATCH_PERSIST = "navigator.storage.persist = async () => (window.askedToPersist = true)"


def line(name, order):
    return f"{name}: {order.action}, go to {order.move}" + (", buy a ball" if order.buy else "")


def lines(orders, seats=range(8)):
    return "\n".join(line(NAMES[seat], orders[seat]) for seat in seats)


def stamp(hours):
    return (datetime.now(ZoneInfo(ZONE)) + timedelta(hours=hours)).strftime("%Y-%m-%d %H:%M")


def copy_all(page, number):
    texts = []
    for done in range(1, 10):
        texts.append(copied(page, page.locator(f"#outbox{number} .copy").nth(done - 1)))
        expect(page.locator(".action-bar")).to_contain_text(f"{done} of 9")
    return texts


def test_a_whole_match_from_pasted_text_with_a_correction_and_a_reload(visit):
    sample = sample_match(0).match
    last = list(sample.read().orders)
    last[5] = replace(last[5], move="Mid-Left")
    rounds = [*sample.sheet.orders, last]
    page = visit("desk/new", timezone_id=ZONE, reduced_motion="reduce")
    press(page, "Use sample names")
    page.get_by_label("Team A, player 1: usernames").fill("ana_k")
    page.get_by_label("Your Discord names").fill("Referee")
    press(page, "Create the match")
    assert "Paint → Mid-Right → Deep-Right" in copied(page, copy_button(page, "Opening announcement"))
    paste(
        page,
        "\n".join(
            f"{n}: I'll start at {p.location}" for n, p in zip(NAMES, sample.sheet.start.players, strict=True)
        ),
    )
    resolve(page, 0)

    press(page, "Set deadline")
    deadline = stamp(24)
    page.get_by_label("Deadline", exact=True).fill(deadline.replace(" ", "T"))
    check_screen(page)
    press(dialog(page), "Save")
    public, *private = copy_all(page, 0)
    due = int(datetime.fromisoformat(deadline).replace(tzinfo=ZoneInfo(ZONE)).astimezone(UTC).timestamp())
    assert f"<t:{due}:F>" in public
    assert "You are at **Paint**" in private[1]

    # Round 1: one private channel with an old order and the host's reply, a nameless text, a file, a wrong date.
    onward(page, 0)
    paste(
        page,
        f"ana_k — {stamp(-30)}\njump, deep right, buy a ball\nReferee — {stamp(0)}\nswipe is the default\n"
        f"ana_k — {stamp(0)}\nshoot and go to paint",
    )
    paste(page, "jump then ML", onto="Bo")
    table = "Player;Action;Move;Buy\n" + "".join(
        f"{NAMES[s]};{rounds[0][s].action};{rounds[0][s].move};{rounds[0][s].buy}\n" for s in range(2, 7)
    )
    page.locator(".paste-box input[type=file]").set_input_files(
        {"name": "form.csv", "mimeType": "text/csv", "buffer": table.encode("utf-16")}
    )
    expect(row(page, 6)).to_contain_text("form.csv, line 6")
    assert "Hal" in copied(page, page.get_by_role("button", name="Copy reminder"))
    paste(page, f"Hal — {stamp(25)}\njump, mid left, buy a ball")
    expect(row(page, 7)).to_contain_text("No order")
    page.get_by_role("button", name="Read from").click()
    page.get_by_text("Paste 1 ·").click()
    for words in ("from before the round opened", "the host's"):
        expect(page.locator(".messages").last).to_contain_text(words)
    check_screen(page)
    expect(page.locator("#questions")).to_contain_text("Its time is later than the paste")
    press(page.locator("#questions"), "Jump, Mid-Left, Buy 1 ball")
    resolve(page, 1)

    for number in range(2, 9):
        onward(page, number - 1)
        orders = list(rounds[number - 1])
        if number == 3:  # The host's slip, corrected after round 4.
            orders[0] = replace(orders[0], action=Action.ASSIST)
        paste(page, lines(orders, range(4)))
        if number == 5:
            box(page).fill("Eli: jum")
            reload(page)
            expect(box(page)).to_have_value("Eli: jum")
            expect(page.locator(".action-bar")).to_contain_text("4 of 8 in")
        paste(page, lines(orders, range(4, 8)))
        resolve(page, number)
        if number == 4:
            sent = copy_all(page, 4)
            press(page, "Round 3", "link")
            press(page, "Correct round 3", "link")
            press(page.locator("#editor"), "Shoot")
            expect(page.locator(".round-changes").last).to_contain_text("Messages: public (sent), Ana (sent)")
            expect(page.locator(".round-changes").first).to_contain_text("Ana: points")
            page.get_by_text("Messages: public (sent)").click()
            page.get_by_label("Note for the log").fill("Misread her message")
            check_screen(page)
            press(page, "Accept")
            press(page.locator(".notice"), "Round 4", "link")
            page.get_by_role("button", name="Read: Message to Ana").click()
            expect(dialog(page)).to_contain_text("It has changed since it went out")
            check_screen(page)
            close_dialog(page)
            check_screen(page)
            for left in (3, 2, 1):
                expect(again := page.locator(".outgoing .changed")).to_have_count(left)
                assert copied(page, again.first) not in sent
            expect(page.locator(".rounds .outdated")).to_have_count(0)

    onward(page, 8)
    expect(page.locator(".disputes")).to_be_visible()
    press(page.get_by_role("group", name="Di's vote"), "Gus")
    press(page.get_by_role("group", name="Eli's vote"), "Hal")
    press(page.get_by_role("group", name="The host's pick"), "Hal")
    page.get_by_role("combobox", name="From").select_option(label="Di")
    page.get_by_role("combobox", name="To").select_option(label="Ana")
    press(page, "Give")
    final = copied(page, copy_button(page, "Final announcement"))
    assert "Comets **35** – Wolves **32**" in final
    assert "Di gives a Token of Life to Ana." in final
    assert "the host picked: Hal is the Elimination Candidate." in final
    check_screen(page)
    (saved,) = saved_matches(page)
    assert [list(orders) for orders in Record.from_json(saved).match.sheet.orders] == list(map(list, rounds))

    tool(page, "Log")
    expect(page.locator(".match-log")).to_contain_text("Note: Misread her message")
    check_screen(page)
    tool(page, "Share and export")
    table = list(
        csv.DictReader(
            io.StringIO(downloaded(page, page.get_by_role("button", name="CSV")).decode("utf-8-sig"))
        )
    )
    assert [(each["player"], each["tokens"]) for each in table if each["tokens"] not in ("", "0")] == [
        ("Ana", "1"),
        ("Di", "1"),
        ("Eli", "1"),
    ]
    assert json.loads(downloaded(page, page.get_by_role("button", name="Match file"))) == saved
    link = copied(page, page.get_by_role("button", name="Copy replay link"))
    assert len(link) < 2000
    page.evaluate("localStorage.clear()")
    go(page, link.partition("#/")[2])
    for _ in range(8):
        page.keyboard.press("ArrowRight")
    expect(page.locator(".awards")).to_contain_text("Hal is the Elimination Candidate")
    expect(page.get_by_role("img", name="The score by round")).to_be_visible()
    check_screen(page)
    go(page, "replay")
    check_screen(page)


def test_two_tabs_and_a_scoreboard_then_full_storage_and_a_refused_clipboard(visit):
    first = visit("desk", before=f"{REFUSE_CLIPBOARD}; {WATCH_PERSIST}", reduced_motion="reduce")
    press(first, "Load a sample game")
    expect(box(first)).to_be_visible()
    assert not first.evaluate("window.askedToPersist")  # A sample is nothing to lose.
    route = first.url.partition("#/")[2]
    second = visit(route, beside=first)
    box(second).fill("Bo: sw")
    expect(box(first)).to_have_value("Bo: sw")
    box(first).fill("Bo: swipe")
    expect(box(second)).to_have_value("Bo: swipe")  # Although it has the focus there.
    press(second, "Read")
    press(first.locator("#editor"), "Jump")
    for page in (first, second):
        expect(row(page, 0).locator(".part").first).to_have_text("Jump")
        expect(page.locator("#questions li").filter(has_text="Bo").first).to_contain_text("swipe")

    go(second, route.replace("/8", "/board"))
    expect(second.get_by_role("img", name="After round 7: Comets 32, Wolves 29")).to_be_visible()
    resolve(first, 8)
    expect(second.get_by_role("img", name="Final: Comets")).to_be_visible()
    assert second.locator(".piece").count() == 0
    check_screen(second)
    second.close()

    first.locator(".outgoing .copy").filter(has_text="Message to Bo").click()
    text = first.get_by_label("Text to copy")
    expect(text).to_be_focused()
    assert "For Bo only" in text.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")
    check_screen(first)
    press(first, "I have copied it")
    expect(first.locator(".outgoing .copied")).to_have_count(1)

    first.keyboard.press("Control+z")
    fill_storage(first)
    first.locator("#orders").scroll_into_view_if_needed()
    first.mouse.wheel(0, 600)
    first.evaluate("delete navigator.clipboard.writeText")
    paste(first, "Ana: assist\n" + "hello " * 400)
    alert = first.get_by_role("alert").filter(has_text="storage is full")
    expect(alert).to_be_in_viewport()
    expect(first.locator(".toast.good")).to_have_count(0)
    assert "hello" not in saved_record(first).to_text()
    first.evaluate(
        "Object.keys(localStorage).filter(key => key.startsWith('filler')).forEach(key => localStorage.removeItem(key))"
    )
    press(alert, "Try again")
    expect(alert).to_have_count(0)
    assert "hello" in saved_record(first).to_text()


HOSTILE = [
    "<img src=x onerror=alert(1)>",
    "</svg><script>alert(1)</script>",
    "@everyone",
    '=HYPERLINK("x")',
    "**{__import__('os')}**",
    "W" * 32,
    "李小龍李小龍李小龍李小龍",
    "محمد & 🏀",
]


def test_hostile_names_stay_text_and_pictures_export(visit):
    page = visit("desk/new", reduced_motion="reduce")
    name_players(page, HOSTILE)
    page.get_by_label("Team A's name").fill("<b>&amp;</b>")
    page.get_by_label("Team B's name").fill("M" * 32)
    page.get_by_label("Title").fill('"><iframe src="x">' + "W" * 60)
    press(page, "Create the match")
    resolve(page, 0)
    onward(page, 0)
    dropped = page.evaluate_handle(
        """text => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "<i>orders.txt"));
            return transfer;
        }""",
        f"{'W' * 32}: shoot, deep left\n<svg onload=alert(1)>: shoot",
    )
    box(page).dispatch_event("drop", {"dataTransfer": dropped})
    expect(page.locator("#questions")).to_contain_text("<svg onload=alert(1)>: shoot")
    check_screen(page)
    paste(page, "x" * 2**20 + "x")
    expect(page.locator("#toast")).to_contain_text("over the limit of 1 MB")
    resolve(page, 1)
    for seat, name in enumerate(HOSTILE):
        expect(page.locator(".outgoing .player-tag").nth(seat)).to_have_text(name)
    assert page.locator("main :is(img, script, iframe, b, i)").count() == 0
    for index in range(6):  # Up to the longest name, which the action bar then offers.
        assert "@everyone" not in copied(page, page.locator(".outgoing .copy").nth(index))
    check_screen(page)

    tool(page, "Share and export")
    pictures = [
        downloaded(page, page.get_by_role("button", name=name))
        for name in ("Scoreboard PNG", "Empty court PNG")
    ]
    press(page, "Court with players PNG")
    expect(dialog(page)).to_contain_text("The match is not over")
    check_screen(page)
    pictures.append(downloaded(page, page.get_by_role("button", name="anyway")))
    for picture in pictures:
        assert picture.startswith(b"\x89PNG")
        assert struct.unpack(">II", picture[16:24]) == (1600, 1482)
        assert len(picture) > 30_000  # A blank picture packs into much less.
    assert len(set(pictures)) == 3
    go(page, page.url.partition("#/")[2].removesuffix("/1") + "/board")
    check_screen(page)
