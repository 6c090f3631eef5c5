import os
import time

import pytest

from game.errors import UserError
from game.session.batch import Batch


def finish(batch):
    while batch.running:
        batch.collect()
        time.sleep(0.01)


def test_results_come_in_order_up_to_a_job_that_fails():
    batch = Batch(divmod, [(7, 2), (9, 4), (1, 0), (5, 5)])
    with pytest.raises(ZeroDivisionError):
        finish(batch)
    assert batch.results == [(3, 1), (2, 1)] and not batch.running


def test_a_process_that_dies_is_reported():
    with pytest.raises(UserError, match="has stopped"):
        finish(Batch(os._exit, [(1,)]))


def test_it_can_be_stopped_while_large_jobs_are_being_sent():
    for _ in range(10):
        batch = Batch(len, [(bytes(2**20),)] * 8)
        batch.cancel()
        batch.collect()
        assert not (batch.running or batch.results)
