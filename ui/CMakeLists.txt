add_subdirectory(theme)
add_subdirectory(cursor)
add_subdirectory(diagram)
