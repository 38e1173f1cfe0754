"""A host in PyOpenCL, with a kernel of its own and some that the library writes."""
import numpy
import pyopencl
import pyopencl.array

context = pyopencl.create_some_context(interactive=False)
queue = pyopencl.CommandQueue(context)
values = pyopencl.array.to_device(queue, numpy.arange(200, dtype=numpy.int32))
program = pyopencl.Program(context, """
    kernel void square(global int* values) { values[get_global_id(0)] *= values[get_global_id(0)]; }
""").build()
program.square(queue, values.shape, None, values.data)
total = pyopencl.array.sum(3 * values + 1)
print("values", *values.get())
print("result", total.get())
