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

# Sets `text` to the files, one after another.
function(lanescope_embed text)
    foreach(file ${ARGN})
        file(READ ${file} part)
        string(APPEND whole "${part}")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    endforeach()
    set(${text} "${whole}" PARENT_SCOPE)
endfunction()

set(runtime_parts common levels context schedule half log screen access atomic meeting collective lanes)
list(TRANSFORM runtime_parts REPLACE ".+" "runtime/\\0.cl")
lanescope_embed(runtime_text ${runtime_parts})
lanescope_embed(unguarded_text runtime/common.cl runtime/unguarded.cl runtime/half.cl)
lanescope_embed(nvidia_text runtime/nvidia_sub_groups.cl)
lanescope_embed(image_text runtime/image.cl)
foreach(header cuda atomics constants groups half intrinsics mathematics runtime threads unsupported vectors)
    lanescope_embed(header_text cuda/include/${header}.cuh)
    string(APPEND cuda_headers "{\"lanescope/${header}.cuh\", R\"embedded(${header_text})embedded\"},\n")
endforeach()
cmake_path(GET LANESCOPE_OPENCL_BASE_HEADER PARENT_PATH clang_resource_folder)
file(GLOB compiler_headers RELATIVE ${clang_resource_folder} ${clang_resource_folder}/__std*.h)
foreach(header float.h limits.h stdarg.h stddef.h stdint.h ${compiler_headers})
    lanescope_embed(header_text ${clang_resource_folder}/${header})
    string(APPEND cuda_headers "{\"${header}\", R\"embedded(${header_text})embedded\"},\n")
endforeach()
cmake_path(GET clang_resource_folder PARENT_PATH clang_resource_folder)
file(READ ${LANESCOPE_OPENCL_BASE_HEADER} base_header_text)
configure_file(embedded.cpp.in embedded.cpp @ONLY)

lanescope_layer(instrument
    SOURCES
        instrument.cpp ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp
        lower/flow.cpp lower/runtime_source.cpp opencl_c/dialect.cpp sketch/algebra.cpp
        lower/division.cpp lower/mishaps.cpp lower/function_writer.cpp lower/lower_expression.cpp
        lower/lower_function.cpp lower/lower_operator.cpp lower/lower_place.cpp lower/lower_scope.cpp
        lower/lower_statement.cpp lower/place.cpp lower/handles.cpp lower/program_writer.cpp lower/value.cpp
        opencl_c/builtin_atomic.cpp opencl_c/builtin_collective.cpp opencl_c/builtin_synchronisation.cpp
        opencl_c/builtin_image.cpp opencl_c/builtin_vector_access.cpp opencl_c/builtins.cpp opencl_c/emulated_half.cpp
        opencl_c/kernel_signature.cpp opencl_c/kernel_wrapper.cpp opencl_c/lane_shares.cpp opencl_c/memory_order.cpp
        parse/bounded_parse.cpp parse/file_scope.cpp parse/programs_apart.cpp
        parse/parsed_program.cpp parse/pointer_origins.cpp parse/source_file_system.cpp
        parse/survey.cpp parse/syntax_walk.cpp parse/type_model.cpp
        cuda/builtin_lanes.cpp cuda/builtins.cpp cuda/device_errors.cpp cuda/headers.cpp cuda/kernels.cpp
        cuda/host_side.cpp cuda/print.cpp cuda/rendezvous.cpp cuda/spelling.cpp cuda/translation.cpp
        lower/direct_access.cpp lower/lower_call.cpp lower/lower_library.cpp lower/lower_object.cpp
        parse/cxx_syntax.cpp parse/kernel_inputs.cpp parse/plain_uses.cpp
        sketch/sketch_expression.cpp sketch/sketch_statement.cpp
    PUBLIC lanescope_program
    PRIVATE ${LANESCOPE_CLANG_LIBRARY} ${LANESCOPE_LLVM_LIBRARY})
target_include_directories(lanescope_instrument SYSTEM PRIVATE ${llvm_includedir})
