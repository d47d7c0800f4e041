from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Barrier

from mlcore.lazy import cached_property


@dataclass(frozen=True)
class Job:
    meeting: Barrier

    @cached_property
    def result(self):
        self.meeting.wait(timeout=20)
        return object()


def test_it_is_worked_out_once():
    job = Job(Barrier(1))
    assert job.result is job.result


def test_two_instances_are_worked_out_at_the_same_time():
    meeting = Barrier(2)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda job: job.result, [Job(meeting), Job(meeting)])
    assert first is not second
