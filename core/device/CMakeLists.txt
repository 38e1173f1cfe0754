find_package(Boost 1.74 CONFIG REQUIRED)
find_package(cereal REQUIRED)
find_package(OpenCL REQUIRED)

lanescope_layer(device
    SOURCES
        codec.cpp drivers.cpp helper.cpp helper_process.cpp launch_limits.cpp pass_schedule.cpp seating.cpp
        server.cpp shadow_layout.cpp
        process/channel.cpp process/child_process.cpp process/output_capture.cpp process/shared_array.cpp
    PUBLIC lanescope_recording Threads::Threads
    PRIVATE Boost::headers cereal::cereal)

# The only code that calls OpenCL. Only the worker links it.
lanescope_layer(opencl
    SOURCES
        opencl/compiler_queries.cpp opencl/device_buffers.cpp opencl/device_footprints.cpp
        opencl/device_list.cpp opencl/device_session.cpp opencl/device_shadows.cpp
        opencl/driver.cpp opencl/guarded_run.cpp opencl/instrumented_kernel.cpp opencl/pass_arguments.cpp
        opencl/plain_run.cpp opencl/pocl_cache.cpp opencl/timed_run.cpp opencl/whole_launch.cpp
    PUBLIC lanescope_device
    PRIVATE lanescope_analysis OpenCL::OpenCL ${CMAKE_DL_LIBS})
