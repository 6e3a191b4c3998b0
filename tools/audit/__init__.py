"""What measures the checks. See docs/testing.md.

`mutation`           changes the package's code, and counts the changes that a test notices
`miscalibrate`       scales a kernel, and sees whether its chapter fails
`slips`              plants the `slip_kinds` in the text, and counts those that are caught
`formulas`           holds the verdicts on random formulas against their numbers
`false_refutations`  counts the true kernels that rounding gets refuted
"""
