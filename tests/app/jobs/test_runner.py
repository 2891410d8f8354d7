import os
import signal
import subprocess
import sys
import threading

import pytest
from support.sample_jobs import (
    claim_to_take,
    count,
    describe_process,
    go_wrong,
    never_yield_again,
    wait_for,
)
from support.waiting import has_ended, until

from occurrence.errors import InputError
from occurrence.own_survey.sources import NamedFile
from occurrence.survey import SurveySettings
from occurrence_app.jobs import State
from occurrence_app.jobs.plan import lane_for, plan_of
from occurrence_app.jobs.runner import Runner
from occurrence_app.jobs.ticket import UNEXPLAINED
from occurrence_app.work.abc_runs import abc_generations
from occurrence_app.work.files import fpp_table
from occurrence_app.work.repeats import repeated_surveys


@pytest.fixture(scope="module")
def submit():
    return Runner().submit


@pytest.fixture
def gate(tmp_path):
    """`wait_for` jobs end when this file is touched."""
    yield tmp_path / "gate"
    (tmp_path / "gate").touch()


def ended(ticket):
    until(lambda: not ticket.active)
    return ticket


def test_every_update_arrives_in_order_with_few_notices_from_another_thread(submit):
    seen, tickets = [], []

    def notify():
        seen.append((threading.current_thread(), until(lambda: tickets)[0].state))

    tickets.append(ticket := submit(count, 5000, notify=notify))
    until(lambda: seen and seen[-1][1] is State.DONE)
    assert ticket.updates == list(range(5000))
    assert (ticket.active, ticket.place, ticket.error) == (False, 0, "")
    assert len(seen) < 500
    assert threading.current_thread() not in {thread for thread, _ in seen}


def test_a_hundred_students_each_get_a_place_and_a_result(submit, gate):
    tickets = [submit(wait_for, gate, student) for student in range(100)]
    assert [ticket.place for ticket in tickets] == list(range(100))
    assert [ticket.state for ticket in tickets] == [State.RUNNING] + [State.QUEUED] * 99
    gate.touch()
    assert [ended(ticket).updates[-1] for ticket in tickets] == list(range(100))


def test_a_short_job_does_not_wait_for_long_ones(submit, gate, tmp_path):
    long = [submit(claim_to_take, gate, seconds, each) for seconds in (80, 2) for each in range(3)]
    assert [ticket.place for ticket in long] == [0, 1, 2] * 2
    assert ended(submit(claim_to_take, tmp_path, 0.02)).state is State.DONE
    assert all(ticket.active for ticket in long)
    gate.touch()
    assert [len(ended(ticket).updates) for ticket in long] == [1] * 6


def test_of_two_waiting_jobs_the_much_shorter_goes_first(submit, gate):
    tickets = [submit(claim_to_take, gate, seconds) for seconds in (90, 80, 3, 81)]
    assert [ticket.place for ticket in tickets] == [0, 2, 1, 3]
    gate.touch()
    ended(tickets[-1])


def test_the_apps_jobs_are_sorted_by_their_size():
    def lane(work, *arguments):
        return lane_for(plan_of(work).seconds(*arguments))

    heavy = SurveySettings(stars=100_000, rate=5)
    assert lane(repeated_surveys, SurveySettings(), 1000) < lane(repeated_surveys, heavy, 1000)
    small, large = (NamedFile("", "", size) for size in (300_000, 19_000_000))
    assert lane(fpp_table, small) < lane(fpp_table, large)
    assert lane(abc_generations, range(103), 5, 1) < lane(abc_generations, range(1975), 5, 1)


def test_a_long_job_leaves_the_ready_worker_and_spare_ones_end(gate, tmp_path, monkeypatch):
    monkeypatch.setattr("occurrence_app.jobs.pool._SPARE_SECONDS", 0.01)
    submit = Runner().submit
    [ready] = ended(submit(claim_to_take, tmp_path, 0)).updates
    long = submit(claim_to_take, gate, 80)
    [other] = until(lambda: long.updates)
    assert ended(submit(claim_to_take, tmp_path, 0)).updates == [ready] != [other]
    gate.touch()
    until(lambda: has_ended(ready) or has_ended(other))
    assert ended(submit(claim_to_take, tmp_path, 0)).updates[0] in (ready, other)


def test_a_full_queue_refuses_new_work_but_not_shared_or_other_work(gate):
    submit = Runner(most_waiting=1).submit
    submit(wait_for, gate, 0)
    submit(wait_for, gate, 1)
    with pytest.raises(InputError, match="too much work"):
        submit(wait_for, gate, 2)
    assert submit(wait_for, gate, 1).place == 1
    assert ended(submit(count, 2)).updates == [0, 1]


def test_waiting_uploads_are_bounded_in_size(submit, gate, monkeypatch):
    monkeypatch.setattr("occurrence_app.jobs.runner._MOST_BYTES", 1500)
    first = submit(wait_for, gate, b"a" * 1000)
    with pytest.raises(InputError, match="too much work"):
        submit(wait_for, gate, b"b" * 1000)
    gate.touch()
    ended(first)


def test_leaving_the_queue_moves_the_others_up_and_tells_them(submit, gate):
    told = threading.Event()
    _, second = submit(wait_for, gate, 1), submit(wait_for, gate, 2)
    third = submit(wait_for, gate, 3, notify=told.set)
    second.cancel()
    assert (second.state, second.place, third.place) == (State.CANCELLED, 0, 1)
    assert told.wait(60)
    gate.touch()
    assert ended(third).state is State.DONE
    assert second.updates == []


def test_equal_jobs_are_shared_and_outlast_one_watcher(submit, gate):
    first = submit(wait_for, gate, "end")
    until(lambda: first.updates)
    second = submit(wait_for, gate, "end")
    assert second.state is State.RUNNING
    assert second.updates[0] == first.updates[0]
    first.cancel()
    gate.touch()
    assert ended(second).updates[-1] == "end"
    assert first.state is State.CANCELLED
    assert "end" not in first.updates


def test_a_job_ends_with_its_last_watcher_and_can_be_asked_for_again(submit, gate, monkeypatch):
    monkeypatch.setattr("occurrence_app.jobs.process._GRACE", 60)
    first = submit(wait_for, gate)
    [worker, *_] = until(lambda: first.updates)
    first.cancel()
    again = submit(wait_for, gate)
    assert until(lambda: again.updates)[0] == worker
    gate.touch()
    assert ended(again).state is State.DONE
    again.cancel()
    assert again.state is State.DONE


def test_a_job_that_will_not_stop_is_ended_by_force(submit):
    stubborn = submit(never_yield_again)
    [worker] = until(lambda: stubborn.updates)
    following = submit(never_yield_again, "this one ends")
    stubborn.cancel()
    assert ended(following).state is State.DONE
    assert has_ended(worker)


@pytest.mark.parametrize(
    ("how", "sentence"),
    [
        ("input", "The radius must be positive."),
        ("bug", UNEXPLAINED),
        ("unpicklable", UNEXPLAINED),
        ("crash", UNEXPLAINED),
    ],
)
def test_a_failure_gets_a_sentence_and_the_next_job_runs(submit, how, sentence):
    failing, following = submit(go_wrong, how), submit(go_wrong, "not at all")
    assert (ended(failing).state, failing.error) == (State.FAILED, sentence)
    assert ended(following).state is State.DONE
    assert (following.updates == failing.updates) is (how != "crash")


def test_a_worker_that_dies_while_idle_costs_no_job():
    submit = Runner().submit
    [worker] = ended(submit(go_wrong, "not at all")).updates
    os.kill(worker, signal.SIGKILL)
    os.waitid(os.P_PID, worker, os.WEXITED | os.WNOWAIT)
    assert ended(submit(count, 1)).state is State.DONE


def test_a_failing_watcher_does_not_silence_the_others(submit):
    told = threading.Event()
    ended(submit(count, 1, notify=lambda: 1 / 0))
    submit(count, 1, notify=told.set)
    assert told.wait(60)


def test_workers_are_light_and_give_way(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "4")
    [found] = ended(Runner().submit(describe_process)).updates
    assert (found["panel"], found["native threads"]) == (False, 0)
    assert found["niceness"] >= 10


@pytest.mark.parametrize("ending", ["killed", "returns"])
def test_an_unguarded_script_runs_once_and_its_worker_ends_with_it(tmp_path, ending):
    script = tmp_path / "script.py"
    script.write_text(
        f"import sys; sys.path[:] = {sys.path!r}\n"
        "from occurrence_app.jobs.runner import Runner\n"
        "from support.sample_jobs import never_yield_again\n"
        "from support.waiting import until\n"
        "ticket = Runner().submit(never_yield_again)\n"
        "print(*until(lambda: ticket.updates), flush=True)\n"
        "input()\n"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, script], **pipes) as server:
        worker = int(server.stdout.readline())
        if ending == "killed":
            server.kill()
        assert server.communicate(b"\n", timeout=60) == (b"", b"")
    until(lambda: has_ended(worker))
