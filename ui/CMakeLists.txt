# In dependency order: a layer includes only those above it.
add_subdirectory(kit)
add_subdirectory(model)
add_subdirectory(figure)
add_subdirectory(plot)
add_subdirectory(panels)
add_subdirectory(pages)
add_subdirectory(window)
