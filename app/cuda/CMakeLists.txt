# A CUDA program's host code is loaded into this, and finds the runtime's calls among its symbols.
lanescope_helper(lanescope-cuda
    SOURCES device_calls.cpp kernels.cpp launch.cpp launch_calls.cpp main.cpp memory.cpp memory_calls.cpp relocation.cpp
        runtime.cpp transcript.cpp ../layer/journal_writer.cpp
    PRIVATE lanescope_device lanescope_engine ${CMAKE_DL_LIBS})
target_include_directories(lanescope-cuda SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/core/instrument/cuda/include)
target_link_options(lanescope-cuda PRIVATE LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/exports.list)
