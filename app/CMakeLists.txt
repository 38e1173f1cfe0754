add_subdirectory(instrument)
add_subdirectory(worker)
# Whatever uses the engine needs its helper programs beside it.
add_dependencies(lanescope_engine lanescope-instrument lanescope-worker)
