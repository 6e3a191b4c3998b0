"""Python functions: only their values can be seen, so they can be refuted but never proved.

`candidate` calls the function, and `sample` holds its matrix on one set of points. `walk` goes
through the sets in search of a counterexample, noting each in `rungs`, and `refute` turns the
result into a verdict.

Three modules tell a defect from rounding: `precision` by the digits of the values, `noise` by
moving the points, and `stability` by computing in other ways, which are in `arithmetic`.
"""
