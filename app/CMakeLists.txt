add_subdirectory(instrument)
add_subdirectory(worker)
# Whatever uses the engine needs its helper programs beside it.
add_dependencies(lanescope_engine lanescope-instrument lanescope-worker)
add_subdirectory(layer)
add_subdirectory(cuda)
add_dependencies(lanescope_capture lanescope-cuda lanescope-layer)

add_subdirectory(commands)

# Two computers work together only if they have the same edition. It is a file, so that no program is rebuilt for it.
set(edition ${PROJECT_BINARY_DIR}/${LANESCOPE_HELPER_DIR}/edition)
add_custom_command(OUTPUT ${edition}
    COMMAND ${CMAKE_COMMAND} -D VERSION=${PROJECT_VERSION} -D OUTPUT=${edition} -P cmake/Edition.cmake
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    DEPENDS lanescope-worker lanescope_engine lanescope_recording_file ${PROJECT_SOURCE_DIR}/CMakeLists.txt
    VERBATIM)
add_custom_target(lanescope_edition DEPENDS ${edition})
install(FILES ${edition} DESTINATION ${LANESCOPE_HELPER_DIR})

add_executable(lanescope main.cpp)
target_link_libraries(lanescope PRIVATE lanescope_commands lanescope_window)
add_dependencies(lanescope lanescope_edition)
install(TARGETS lanescope RUNTIME DESTINATION bin)

# The commands alone, for a server or for work on the core, where building the window would only take time.
add_executable(lanescope-headless EXCLUDE_FROM_ALL headless_main.cpp)
target_link_libraries(lanescope-headless PRIVATE lanescope_commands)
add_dependencies(lanescope-headless lanescope_edition)
