"""Times `tempera inspect` on MNIST as CSV beside pandas.read_csv, in processor seconds."""

import gzip
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

MNIST = Path(__file__).parents[2] / "resources/data/mnist"
REPEATS = 3


def digits():
    def body(name, header):
        return np.frombuffer(gzip.open(MNIST / name).read(), np.uint8, offset=header)

    images = body("train-images-idx3-ubyte.gz", 16).reshape(-1, 784)
    return np.column_stack([body("train-labels-idx1-ubyte.gz", 8), images])


def write_csv(path, rows, copies):
    cells = [str(value) for value in range(256)]
    lines = [",".join([cells[value] for value in row.tobytes()]) + "\n" for row in rows]
    with open(path, "w") as file:
        print("label", *(f"pixel{pixel}" for pixel in range(784)), sep=",", file=file)
        file.writelines(lines * copies)


def ours(path, rows):
    """The seconds and peak megabytes of the whole process."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    # A child of this script would start with its peak memory, so GNU time comes between.
    command = ["/usr/bin/time", "-f", "%M", sys.argv[1], "inspect", path, "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    found = json.loads(done.stdout)
    assert (found["rows"], found["shape"], found["label_column"]) == (rows, [28, 28], 0)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, int(done.stderr.split()[-1]) * 1024 / 1e6


def theirs(path):
    started = time.process_time()
    pd.read_csv(path)
    return time.process_time() - started


def main():
    table = digits()
    print(f"MNIST as CSV, beside pandas {pd.__version__}: processor seconds, best of {REPEATS}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "digits.csv"

        def measure(copies):
            write_csv(path, table, copies)
            rows = copies * len(table)
            seconds, megabytes = min(ours(path, rows) for _ in range(REPEATS))
            print(f"  {rows:,} rows, {path.stat().st_size / 1e6:,.0f} MB: {seconds:.2f} s, "
                  f"peak {megabytes:.0f} MB")
            return seconds

        once = measure(1)
        peer = min(theirs(path) for _ in range(REPEATS))
        print(f"  pandas takes {peer:.2f} s, {peer / once:.1f} times as long")
        print(f"  ten times the rows cost {measure(10) / once:.1f} times as much")


main()
