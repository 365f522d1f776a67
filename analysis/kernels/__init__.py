"""All compiled code. Kernels never allocate: callers pass in the arrays that they fill."""
