lanescope_helper(lanescope-worker SOURCES main.cpp PRIVATE lanescope_opencl)
