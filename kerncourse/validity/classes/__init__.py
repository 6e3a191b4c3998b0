"""Kernels that are built from the package's classes.

`proof` proves such a kernel from its parts. The rules hold only where the kernel is defined, which
`definedness` tests first.
"""
