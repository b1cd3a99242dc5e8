"""Run as a program: starts one run for each given step, and has it killed at that step.

A step is a flush or a rename, the only moments at which a run folder changes.
"""

import os
import signal
import sys
from pathlib import Path

from sim.runs.inputs import read_inputs
from sim.runs.simulator import SeasonSimulator
from tests.sim.runs.small import small_league, small_run


def die_at(step):
    def counted(function):
        def call(*arguments):
            nonlocal step
            step -= 1
            if step == 0:
                os.kill(os.getpid(), signal.SIGKILL)
            return function(*arguments)

        return call

    os.fsync, Path.replace = counted(os.fsync), counted(Path.replace)
    rename = Path.rename
    Path.rename = lambda path, to: (counted(rename) if path.name == "inputs" else rename)(path, to)


if __name__ == "__main__":
    # Load the compiled code once, and before there are threads, for all the children.
    SeasonSimulator(read_inputs(small_league(), record="players"), 0)(range(1, 2))
    for folder in map(Path, sys.argv[1:]):
        if not (child := os.fork()):
            import sim.runs.inputs

            def save_then_count(inputs, to, save=sim.runs.inputs.Inputs.save, folder=folder):
                save(inputs, to)
                die_at(int(folder.name))

            sim.runs.inputs.Inputs.save = save_then_count
            small_run(out=folder, threads=1, record="players")
            os._exit(0)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
