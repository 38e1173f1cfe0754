set(LANESCOPE_PRECOMPILED standard)

# In dependency order: a layer links only those above it.
add_subdirectory(base)
add_subdirectory(data)
add_subdirectory(program)
add_subdirectory(instrument)
add_subdirectory(experiment)
add_subdirectory(recording)
add_subdirectory(analysis)
add_subdirectory(device)
add_subdirectory(engine)
add_subdirectory(exercise)
add_subdirectory(capture)
