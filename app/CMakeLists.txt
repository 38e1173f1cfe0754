add_subdirectory(instrument)
add_subdirectory(worker)
# Whatever uses the engine needs its helper programs beside it.
add_dependencies(lanescope_engine lanescope-instrument lanescope-worker)
add_subdirectory(layer)
add_dependencies(lanescope_capture lanescope-layer)

add_subdirectory(commands)

add_executable(lanescope main.cpp)
target_link_libraries(lanescope PRIVATE lanescope_commands lanescope_window)
install(TARGETS lanescope RUNTIME DESTINATION bin)

# The commands alone, for a server or for work on the core, where building the window would only take time.
add_executable(lanescope-headless EXCLUDE_FROM_ALL headless_main.cpp)
target_link_libraries(lanescope-headless PRIVATE lanescope_commands)
