set(LANESCOPE_PRECOMPILED widgets)
set(LANESCOPE_PRECOMPILED_LIBRARIES Qt6::Widgets)

# In dependency order: a layer includes only those above it.
add_subdirectory(kit)
add_subdirectory(model)
add_subdirectory(figure)
add_subdirectory(plot)
add_subdirectory(slides)
add_subdirectory(panels)
add_subdirectory(web)
add_subdirectory(pages)
add_subdirectory(window)
