option(LANESCOPE_STRICT "Treat compiler warnings as errors" OFF)

add_library(lanescope_options INTERFACE)
target_include_directories(lanescope_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(lanescope_options INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor -Woverloaded-virtual
    -Wimplicit-fallthrough
    # Designated initialisers leave out the members that keep their defaults.
    -Wno-missing-field-initializers
    # GCC 13 and later take any reference that a lookup returns for one into the key that it was given.
    -Wno-dangling-reference
    $<$<BOOL:${LANESCOPE_STRICT}>:-Werror>)

# Gives a target the header in cmake/precompiled that its folder names in LANESCOPE_PRECOMPILED. A header is compiled
# once for all of its targets, which must then have the same flags.
function(lanescope_precompile target)
    if(CMAKE_DISABLE_PRECOMPILE_HEADERS OR NOT LANESCOPE_PRECOMPILED)
        return()
    endif()
    set(holder lanescope_precompiled_${LANESCOPE_PRECOMPILED})
    if(NOT TARGET ${holder})
        file(CONFIGURE OUTPUT ${holder}.cpp CONTENT "")
        add_library(${holder} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${holder}.cpp)
        target_link_libraries(${holder} PRIVATE lanescope_options fmt::fmt ${LANESCOPE_PRECOMPILED_LIBRARIES})
        target_precompile_headers(${holder} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled/${LANESCOPE_PRECOMPILED}.h)
    endif()
    target_compile_options(${target} PRIVATE -fPIC)
    target_link_libraries(${target} PRIVATE fmt::fmt ${LANESCOPE_PRECOMPILED_LIBRARIES})
    target_precompile_headers(${target} REUSE_FROM ${holder})
endfunction()

# A layer is a static library lanescope_NAME. HOT layers loop over every element or event, so they are
# optimised in every build type.
function(lanescope_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "HOT;MOC" "" "SOURCES;PUBLIC;PRIVATE")
    add_library(lanescope_${name} STATIC ${layer_SOURCES})
    target_link_libraries(lanescope_${name} PUBLIC lanescope_options ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
    set_target_properties(lanescope_${name} PROPERTIES AUTOMOC ${layer_MOC})
    if(layer_HOT)
        target_compile_options(lanescope_${name} PRIVATE $<$<NOT:$<CONFIG:Release>>:-O1>)
    else()
        lanescope_precompile(lanescope_${name})
    endif()
endfunction()

# A helper is a program that Lanescope starts itself and users never run.
function(lanescope_helper name)
    cmake_parse_arguments(PARSE_ARGV 1 helper "" "" "SOURCES;PRIVATE")
    add_executable(${name} ${helper_SOURCES})
    target_link_libraries(${name} PRIVATE lanescope_options ${helper_PRIVATE})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${LANESCOPE_HELPER_DIR})
    install(TARGETS ${name} RUNTIME DESTINATION ${LANESCOPE_HELPER_DIR})
endfunction()
