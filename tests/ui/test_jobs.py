from courtside.base.markup import el
from courtside.ui.kit.jobs import Job
from courtside.ui.kit.page import Screen
from tests.ui.driver import Driver

ONE, TWO = Job("count", {"to": 1}), Job("count", {"to": 2})


class Wanting(Screen):
    wanted = ()

    def jobs(self):
        return self.wanted

    def view(self):
        return el("h1", "Wanting")


def wanting(*jobs, tab=None):
    tab = tab or Driver("rules")
    if not isinstance(tab.app.screen, Wanting):
        tab.app.screen = Wanting(tab.page)
    tab.run(setattr, tab.app.screen, "wanted", jobs)
    return tab


def asked(tab):
    return [request["to"] for _, request in tab.jobs.values()]


def answer(tab, value, last=True):
    ticket = next(iter(tab.jobs))
    if last:
        del tab.jobs[ticket]
    tab.run(lambda: tab.page.answer(ticket, {"value": value}, last, more=not last))


def test_a_job_starts_once_and_shows_each_answer():
    tab = wanting(ONE, tab=wanting(ONE))
    assert asked(tab) == [1]
    answer(tab, "rough", last=False)
    progress = tab.page.jobs[ONE]
    assert (progress.answer, progress.running, progress.done) == ({"value": "rough"}, True, False)
    answer(tab, "fine")
    assert (progress.answer, progress.running, progress.done, asked(tab)) == (
        {"value": "fine"},
        False,
        True,
        [],
    )


def test_a_job_that_is_no_longer_wanted_stops_and_its_late_answer_is_dropped():
    tab = wanting(ONE)
    (ticket,) = tab.jobs
    wanting(TWO, tab=tab).run(tab.page.answer, ticket, {"value": "late"}, True)
    assert (asked(tab), tab.page.jobs[ONE].answer) == ([2], None)
    tab.go("rules")
    assert asked(tab) == []


def test_an_answer_outlives_its_screen_and_is_heard_once_each_time_it_is_wanted():
    heard = []
    job = Job("count", {"to": 1}, then=heard.append)
    answer(tab := wanting(job), "done")
    wanting(job, tab=tab)
    assert len(heard) == 1
    tab.go("rules")
    assert (asked(wanting(job, tab=tab)), heard) == ([], [{"value": "done"}] * 2)


def test_what_an_answer_leads_to_starts_in_the_same_event():
    tab = wanting(Job("count", {"to": 1}, then=lambda _answer: setattr(tab.app.screen, "wanted", [TWO])))
    answer(tab, "done")
    assert asked(tab) == [2]


def test_quick_changes_start_one_job_after_its_pause():
    tab = Driver("rules")
    for to in range(5):
        wanting(Job("count", {"to": to}, pause=0.3), tab=tab).wait(0.2)
        assert asked(tab) == []
    tab.wait(0.2)
    assert asked(tab) == [4]


def test_a_failed_job_waits_to_be_tried_again():
    tab = wanting(ONE)
    tab.run(tab.page.fail, tab.jobs.popitem()[0], "The worker stopped.")
    assert (tab.page.jobs[ONE].failure, asked(tab)) == ("The worker stopped.", [])
    assert tab.announced == ["The worker stopped."]
    tab.run(tab.page.jobs.retry)
    assert (tab.page.jobs[ONE].failure, asked(tab)) == ("", [1])


def test_only_the_latest_answers_are_kept():
    tab = Driver("rules")
    for to in range(50):
        answer(wanting(Job("count", {"to": to}), tab=tab), to)
    assert [tab.page.jobs[Job("count", {"to": to})].done for to in (0, 48)] == [False, True]
