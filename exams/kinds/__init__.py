"""One file for each kind of problem. Every file here is found by `exams.kind.kinds`."""
