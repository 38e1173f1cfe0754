set(LANESCOPE_LLVM_VERSIONS 15 19 18 17 16 CACHE STRING "The versions of Clang's libraries to look for, in order")
list(TRANSFORM LANESCOPE_LLVM_VERSIONS PREPEND llvm-config- OUTPUT_VARIABLE llvm_config_names)
find_program(LANESCOPE_LLVM_CONFIG NAMES ${llvm_config_names} llvm-config REQUIRED)
foreach(query includedir libdir)
    execute_process(COMMAND ${LANESCOPE_LLVM_CONFIG} --${query} OUTPUT_VARIABLE llvm_${query}
        OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
find_library(LANESCOPE_CLANG_LIBRARY clang-cpp HINTS ${llvm_libdir} NO_DEFAULT_PATH REQUIRED)
find_library(LANESCOPE_LLVM_LIBRARY LLVM HINTS ${llvm_libdir} NO_DEFAULT_PATH REQUIRED)
file(GLOB clang_header_folders ${llvm_libdir}/clang/*/include)
find_file(LANESCOPE_OPENCL_BASE_HEADER opencl-c-base.h HINTS ${clang_header_folders} NO_DEFAULT_PATH REQUIRED)

foreach(part context half log access atomic meeting collective)
    file(READ runtime/${part}.cl part_text)
    string(APPEND runtime_text "${part_text}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS runtime/${part}.cl)
endforeach()
file(READ runtime/nvidia_sub_groups.cl nvidia_text)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS runtime/nvidia_sub_groups.cl runtime/image.cl)
file(READ runtime/image.cl image_text)
file(READ ${LANESCOPE_OPENCL_BASE_HEADER} base_header_text)
configure_file(embedded.cpp.in embedded.cpp @ONLY)

lanescope_layer(instrument
    SOURCES
        instrument.cpp ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp
        lower/flow.cpp lower/runtime_source.cpp opencl_c/dialect.cpp sketch/algebra.cpp
        lower/division.cpp lower/mishaps.cpp lower/function_writer.cpp lower/lower_expression.cpp lower/lower_function.cpp
        lower/lower_operator.cpp lower/lower_place.cpp lower/lower_scope.cpp lower/lower_statement.cpp lower/place.cpp
        lower/handles.cpp lower/program_writer.cpp lower/value.cpp
        opencl_c/builtin_atomic.cpp opencl_c/builtin_collective.cpp opencl_c/builtin_synchronisation.cpp
        opencl_c/builtin_image.cpp opencl_c/builtin_vector_access.cpp opencl_c/builtins.cpp opencl_c/emulated_half.cpp
        opencl_c/kernel_signature.cpp opencl_c/kernel_wrapper.cpp opencl_c/lane_shares.cpp opencl_c/memory_order.cpp
        parse/bounded_parse.cpp parse/file_scope.cpp parse/programs_apart.cpp
        parse/parsed_program.cpp parse/pointer_origins.cpp parse/source_file_system.cpp
        parse/survey.cpp parse/syntax_walk.cpp parse/type_model.cpp
        sketch/sketch_expression.cpp sketch/sketch_statement.cpp
    PUBLIC lanescope_program
    PRIVATE ${LANESCOPE_CLANG_LIBRARY} ${LANESCOPE_LLVM_LIBRARY})
target_include_directories(lanescope_instrument SYSTEM PRIVATE ${llvm_includedir})
